package io.parley.engine.store;

import io.parley.engine.store.catalog.DeployedScripts;
import io.parley.engine.store.catalog.WaitingMessages;
import io.parley.engine.store.patterns.OutboxTable;
import io.parley.engine.store.patterns.SeenIds;
import io.parley.engine.store.transport.Backlog;
import io.parley.engine.store.transport.Outgoing;
import io.parley.engine.store.transport.RemoteDialogTable;
import io.parley.engine.store.transport.TransportState;
import io.parley.engine.store.watch.DatabaseSessions;
import io.parley.engine.store.watch.DialogSurvey;
import io.parley.engine.store.watch.OutboxSurvey;
import io.parley.engine.store.watch.ServerTables;
import java.util.UUID;

/** All that the broker stores, as one transaction sees it. No SQL, and no difference between databases, shows here. */
public interface Storage {
    // Dialogs and their messages

    Locks locks();

    /** The sides of dialogs, for the holders of their groups. */
    Endpoints endpoints();

    /** The messages in queues, for senders and receivers. */
    Messages messages();

    /** The bodies that are too long for their messages. */
    ChunkTable bodies();

    RetainedTable retained();

    FailureTable failures();

    DeadLetterTable deadLetters();

    SeenIds seenIds();

    OutboxTable outbox();

    MonitorTable queueMonitors();

    // On the way to a service that is out of reach, or in another broker

    TransmissionTable transmissionQueue();

    /** The transmission queue, a batch at a time. */
    Outgoing outgoing();

    /** The sides that have something to send to another broker. */
    Backlog backlog();

    RemoteDialogTable remoteDialogs();

    TransportState transportState();

    /** The commit returns only once all that was written and read is on disk. The dialog's lane must be locked. */
    void commitDurably(UUID remoteDialog);

    // Deployments and servers

    /** As ALTER DATABASE may give it. */
    String databaseName();

    DeployedScripts deployedScripts();

    ServerTables servers();

    // For looking: these lock nothing, and wait for nobody

    /** The sides of dialogs, a page at a time and without locks. */
    EndpointTable allSides();

    QueueSurvey queues();

    QueueContents queueContents();

    WaitingMessages waitingMessages();

    BrowseTables browsing();

    DialogSurvey dialogSurvey();

    OutboxSurvey outboxSurvey();

    DatabaseSessions sessions();
}
