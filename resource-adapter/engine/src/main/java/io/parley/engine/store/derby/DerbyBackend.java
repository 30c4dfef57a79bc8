package io.parley.engine.store.derby;

import io.parley.BrokerException;
import io.parley.engine.store.Backend;
import io.parley.engine.store.BackendSession;
import io.parley.engine.store.PendingWork;
import io.parley.engine.store.Store;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.patterns.OutboxTable;
import io.parley.engine.store.patterns.SeenIds;
import io.parley.engine.store.transport.TransportState;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the locks of one Derby database, which therefore can have only one engine. */
final class DerbyBackend implements Backend {
    private static final int DEFAULT_DERBY_WAIT_SECONDS = 60;

    private final Store store;
    private final DerbyMemory shared = new DerbyMemory();
    private final DerbyOutboxWindow outboxWindow = new DerbyOutboxWindow();
    private final EscalationGuard guard;
    private final Compression compression;
    private final DeadSpace deadSpace;
    private volatile Duration lockWait;
    private volatile @Nullable String claim;

    DerbyBackend(Store store) {
        this.store = store;
        this.guard = new EscalationGuard(
                store.pool(), store.dialect().folded(store.settings().schema()));
        this.compression = new Compression(store, shared.locks, guard);
        this.deadSpace = new DeadSpace(compression);
        this.lockWait = store.settings().lockWait();
    }

    @Override
    public void start() {
        // Derby has no way to lower the level for one transaction, as background work needs.
        store.isolation().requireReadCommitted("On Derby the broker");
        store.inTransaction(transaction -> {
            claimDatabase(transaction.sql());
            boundLockWait(transaction.sql());
            if (setting(transaction.sql(), "derby.locks.escalationThreshold")
                    .equals(String.valueOf(Integer.MAX_VALUE))) {
                // Such a database never locks a table in the place of rows.
                guard.close();
            }
            continueArrivals(transaction.sql());
            return true;
        });
        guard.ensure();
    }

    // These reads wait, in case an engine that was just stopped has left a transaction open.
    private void continueArrivals(Statements sql) {
        long last = Stream.of(
                        "MAX(arrival) FROM parley.message --DERBY-PROPERTIES index=MESSAGE_BY_QUEUE\n",
                        "MAX(arrival) FROM parley.retained",
                        "MAX(sequence_number) FROM parley.scheduled_message",
                        "MAX(sequence_number) FROM parley.topic_message",
                        "MAX(sequence_number) FROM parley.deferred_message",
                        "MAX(sequence_number) FROM parley.dead_letter",
                        "MAX(end_number) FROM parley.catch_up")
                .mapToLong(highest ->
                        sql.queryCommitted("SELECT " + highest, Row::number).get(0))
                .reduce(0, Math::max);
        synchronized (shared.mutex) {
            shared.appends.continueAfter(last);
        }
    }

    // A system property is the one place that two copies of the adapter, in different class loaders, both see.
    private void claimDatabase(Statements sql) {
        String name = sql.queryCommitted("VALUES SYSCS_UTIL.SYSCS_GET_DATABASE_NAME()", Row::text)
                .get(0);
        String property = DerbySchemas.claim(name, store.settings().schema());
        if (System.getProperties().putIfAbsent(property, "true") != null) {
            throw new BrokerException("Another Parley adapter is already running on schema "
                    + store.settings().schema() + " of Derby database " + name
                    + "; share that adapter, or give this one its own schema.");
        }
        claim = property;
    }

    // Derby cannot see a cycle that runs through a group lock, so the wait for the group must be the one to give up.
    private void boundLockWait(Statements sql) {
        String setting = setting(sql, "derby.locks.waitTimeout");
        long seconds = setting.matches("-?\\d{1,9}") ? Long.parseLong(setting) : DEFAULT_DERBY_WAIT_SECONDS;
        Duration half = Duration.ofSeconds(seconds).dividedBy(2);
        if (seconds > 0 && half.compareTo(lockWait) < 0) {
            lockWait = half;
        }
    }

    private static String setting(Statements sql, String property) {
        String stored = sql.queryCommitted(
                        "VALUES COALESCE(SYSCS_UTIL.SYSCS_GET_DATABASE_PROPERTY(?), '')", Row::text, property)
                .get(0);
        return System.getProperty(property, stored).strip();
    }

    @Override
    public BackendSession open(StoreTransaction transaction) {
        return new DerbySession(shared, transaction, deadSpace, lockWait);
    }

    @Override
    public <T> T use(Connection connection, Statements.ConnectionUse<T> use) throws SQLException {
        compression.statementLock().lock();
        try {
            return use.apply(connection);
        } finally {
            compression.statementLock().unlock();
        }
    }

    @Override
    public Set<PendingWork> pendingWork() {
        return PendingWork.timedIn(store);
    }

    @Override
    public SeenIds seenIds(StoreTransaction transaction) {
        return new DerbySeenIds(transaction);
    }

    @Override
    public OutboxTable outbox(StoreTransaction transaction) {
        return new OutboxTable(
                transaction.sql(),
                "LENGTH",
                outboxWindow.seenBy(transaction.sql(), store.clock().millis()));
    }

    @Override
    public TransportState transportState(StoreTransaction transaction) {
        return new DerbyTransportState(transaction);
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public void maintain() {
        guard.ensure();
        deadSpace.reclaim(store);
    }

    @Override
    public void close() {
        guard.close();
        String property = claim;
        claim = null;
        if (property != null) {
            System.clearProperty(property);
        }
    }
}
