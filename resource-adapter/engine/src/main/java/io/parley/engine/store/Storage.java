package io.parley.engine.store;

import io.parley.engine.store.browse.BrowseTables;
import io.parley.engine.store.browse.MessageScan;
import io.parley.engine.store.browse.QueueContents;
import io.parley.engine.store.browse.QueueSurvey;
import io.parley.engine.store.catalog.DeployedScripts;
import io.parley.engine.store.catalog.WaitingMessages;
import io.parley.engine.store.failures.DeadLetterTable;
import io.parley.engine.store.failures.FailureSurvey;
import io.parley.engine.store.failures.FailureTable;
import io.parley.engine.store.failures.OriginalTable;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.messages.ChunkTable;
import io.parley.engine.store.messages.GroupSearch;
import io.parley.engine.store.messages.Messages;
import io.parley.engine.store.messages.RetainedTable;
import io.parley.engine.store.patterns.CatchUpTable;
import io.parley.engine.store.patterns.DeferredMessageTable;
import io.parley.engine.store.patterns.OutboxTable;
import io.parley.engine.store.patterns.SeenIds;
import io.parley.engine.store.patterns.TopicMessageTable;
import io.parley.engine.store.sides.GroupKeys;
import io.parley.engine.store.sides.Locks;
import io.parley.engine.store.sides.SideTable;
import io.parley.engine.store.sides.Sides;
import io.parley.engine.store.timing.CallLogTable;
import io.parley.engine.store.timing.ExpiryTable;
import io.parley.engine.store.timing.ScheduleTimesTable;
import io.parley.engine.store.timing.ScheduledMessageTable;
import io.parley.engine.store.transport.OutgoingMessages;
import io.parley.engine.store.transport.RemoteDialogTable;
import io.parley.engine.store.transport.TransmissionTable;
import io.parley.engine.store.transport.TransportState;
import io.parley.engine.store.watch.AuditTable;
import io.parley.engine.store.watch.DatabaseSessions;
import io.parley.engine.store.watch.DialogSurvey;
import io.parley.engine.store.watch.IdIndexes;
import io.parley.engine.store.watch.MonitorTable;
import io.parley.engine.store.watch.PairSurvey;
import io.parley.engine.store.watch.ServerTables;
import io.parley.engine.store.watch.SideSurvey;
import io.parley.engine.store.watch.TrendTable;

/** All that the broker stores, as one transaction sees it. No SQL, and no difference between databases, shows here. */
public final class Storage {
    private final Dialect dialect;
    private final Backend backend;
    private final StoreTransaction transaction;
    private final Statements sql;

    Storage(Store store, StoreTransaction transaction) {
        this.dialect = store.dialect();
        this.backend = store.backend();
        this.transaction = transaction;
        this.sql = transaction.sql();
    }

    // Dialogs and their messages

    public Locks locks() {
        return transaction.locks();
    }

    /** The sides of dialogs, for the holders of their groups. */
    public Sides sides() {
        return transaction.sides();
    }

    /** The messages in queues, for senders and receivers. */
    public Messages messages() {
        return transaction.messages();
    }

    public GroupSearch search() {
        return transaction.search();
    }

    /** The bodies that are too long for their messages. */
    public ChunkTable bodies() {
        return new ChunkTable(transaction);
    }

    public RetainedTable retained() {
        return new RetainedTable(sql);
    }

    public FailureTable failures() {
        return new FailureTable(sql);
    }

    public DeadLetterTable deadLetters() {
        return new DeadLetterTable(sql);
    }

    public GroupKeys groupKeys() {
        return new GroupKeys(sql);
    }

    public SeenIds seenIds() {
        return backend.seenIds(transaction);
    }

    public OutboxTable outbox() {
        return backend.outbox(transaction);
    }

    public MonitorTable queueMonitors() {
        return new MonitorTable(sql);
    }

    // Rates, schedules, expiry and named messages

    public CallLogTable callLogs() {
        return new CallLogTable(sql, locks());
    }

    public ScheduleTimesTable scheduleTimes() {
        return new ScheduleTimesTable(sql, locks());
    }

    public ExpiryTable expiries() {
        return new ExpiryTable(transaction);
    }

    public ScheduledMessageTable scheduledMessages() {
        return new ScheduledMessageTable(sql, sides());
    }

    // Topics with history

    public TopicMessageTable topicMessages() {
        return new TopicMessageTable(transaction);
    }

    public CatchUpTable catchUps() {
        return new CatchUpTable(sql);
    }

    public DeferredMessageTable deferredMessages() {
        return new DeferredMessageTable(transaction);
    }

    /** Whether reads may miss what others have committed since the transaction began. */
    public boolean keepsSnapshot() {
        return transaction.session().keepsSnapshot();
    }

    // On the way to a service that is out of reach, or in another broker

    public TransmissionTable transmissionQueue() {
        return new TransmissionTable(sql);
    }

    /** The transmission queue, a batch at a time. */
    public OutgoingMessages outgoing() {
        return backend.outgoing(sql);
    }

    public RemoteDialogTable remoteDialogs() {
        return new RemoteDialogTable(sql);
    }

    public TransportState transportState() {
        return transaction.attachment(TransportState.class, () -> backend.transportState(transaction));
    }

    // Deployments and servers

    /** As ALTER DATABASE may give it. */
    public String databaseName() {
        return sql.onConnection(dialect::databaseName);
    }

    public DeployedScripts deployedScripts() {
        return new DeployedScripts(sql);
    }

    public AuditTable audit() {
        return new AuditTable(sql);
    }

    public OriginalTable originals() {
        return new OriginalTable(sql);
    }

    public ServerTables servers() {
        return new ServerTables(sql, backend.isShared());
    }

    public TrendTable trends() {
        return new TrendTable(sql, locks());
    }

    // For looking: these lock nothing, and wait for nobody

    /** The sides of dialogs, a page at a time and without locks. */
    public SideTable allSides() {
        return new SideTable(sql);
    }

    public QueueSurvey queues() {
        return new QueueSurvey(sql, transaction.parts().messages());
    }

    public QueueContents queueContents() {
        return new QueueContents(sql);
    }

    public WaitingMessages waitingMessages() {
        return new WaitingMessages(sql);
    }

    public BrowseTables browsing() {
        return new BrowseTables(sql);
    }

    public MessageScan messageScan() {
        return new MessageScan(sql, false);
    }

    public SideSurvey sideSurvey() {
        return new SideSurvey(sql);
    }

    public IdIndexes idIndexes(int max) {
        return new IdIndexes(sql, max);
    }

    public FailureSurvey failureSurvey() {
        return new FailureSurvey(sql);
    }

    public PairSurvey pairSurvey() {
        return new PairSurvey(sql);
    }

    public DialogSurvey dialogSurvey() {
        return new DialogSurvey(sql);
    }

    public DatabaseSessions sessions() {
        return backend.sessions(sql);
    }
}
