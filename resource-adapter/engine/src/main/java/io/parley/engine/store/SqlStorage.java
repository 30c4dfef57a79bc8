package io.parley.engine.store;

import io.parley.engine.store.catalog.DatabaseName;
import io.parley.engine.store.catalog.DeployedScripts;
import io.parley.engine.store.catalog.WaitingMessages;
import io.parley.engine.store.patterns.OutboxTable;
import io.parley.engine.store.patterns.SeenIds;
import io.parley.engine.store.transport.Backlog;
import io.parley.engine.store.transport.DurableCommit;
import io.parley.engine.store.transport.Outgoing;
import io.parley.engine.store.transport.RemoteDialogTable;
import io.parley.engine.store.transport.TransportState;
import io.parley.engine.store.watch.DatabaseSessions;
import io.parley.engine.store.watch.DialogSurvey;
import io.parley.engine.store.watch.OutboxSurvey;
import io.parley.engine.store.watch.ServerTables;
import java.util.UUID;

/** The storage in the tables of the store's database. */
record SqlStorage(Store store, StoreTransaction transaction, Statements sql) implements Storage {
    @Override
    public Locks locks() {
        return transaction.locks();
    }

    @Override
    public Endpoints endpoints() {
        return transaction.endpoints();
    }

    @Override
    public Messages messages() {
        return transaction.messages();
    }

    @Override
    public ChunkTable bodies() {
        return new ChunkTable(transaction);
    }

    @Override
    public RetainedTable retained() {
        return new RetainedTable(sql);
    }

    @Override
    public FailureTable failures() {
        return new FailureTable(sql);
    }

    @Override
    public DeadLetterTable deadLetters() {
        return new DeadLetterTable(sql);
    }

    @Override
    public SeenIds seenIds() {
        return SeenIds.of(store.database(), transaction, store.settings().lockWait());
    }

    @Override
    public OutboxTable outbox() {
        return new OutboxTable(sql, store.database(), store.outboxHorizon());
    }

    @Override
    public MonitorTable queueMonitors() {
        return new MonitorTable(sql);
    }

    @Override
    public TransmissionTable transmissionQueue() {
        return new TransmissionTable(sql);
    }

    @Override
    public Outgoing outgoing() {
        return new Outgoing(sql, store.database());
    }

    @Override
    public Backlog backlog() {
        return new Backlog(sql);
    }

    @Override
    public RemoteDialogTable remoteDialogs() {
        return new RemoteDialogTable(sql);
    }

    @Override
    public TransportState transportState() {
        return new TransportState(transaction, store.database());
    }

    @Override
    public DeployedScripts deployedScripts() {
        return new DeployedScripts(sql);
    }

    @Override
    public ServerTables servers() {
        return new ServerTables(sql, store.database());
    }

    @Override
    public EndpointTable allSides() {
        return new EndpointTable(sql);
    }

    @Override
    public QueueSurvey queues() {
        return new QueueSurvey(sql, store.backend().crowds());
    }

    @Override
    public QueueContents queueContents() {
        return new QueueContents(sql);
    }

    @Override
    public WaitingMessages waitingMessages() {
        return new WaitingMessages(sql);
    }

    @Override
    public BrowseTables browsing() {
        return new BrowseTables(sql);
    }

    @Override
    public DialogSurvey dialogSurvey() {
        return new DialogSurvey(sql);
    }

    @Override
    public OutboxSurvey outboxSurvey() {
        return new OutboxSurvey(sql);
    }

    @Override
    public DatabaseSessions sessions() {
        return new DatabaseSessions(sql, store.database());
    }

    @Override
    public void commitDurably(UUID remoteDialog) {
        DurableCommit.require(transaction, store.database(), remoteDialog);
    }

    @Override
    public String databaseName() {
        return sql.onConnection(DatabaseName::of);
    }
}
