package io.parley.engine.store.postgres;

import io.parley.engine.store.Backend;
import io.parley.engine.store.BackendSession;
import io.parley.engine.store.PendingWork;
import io.parley.engine.store.Store;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.patterns.SeenIds;
import io.parley.engine.store.sides.RecentSides;
import io.parley.engine.store.transport.OutgoingMessages;
import io.parley.engine.store.transport.TransportState;
import io.parley.engine.store.watch.DatabaseSessions;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Trusts nothing in the JVM, so any number of servers can share the database. */
final class PostgresBackend implements Backend {
    private final Store store;
    private final AbortedTransactions aborted = new AbortedTransactions();
    private final RecentSides recent = new RecentSides();

    private final Vacuum vacuum = new Vacuum();
    private volatile ServerEncoding encoding = ServerEncoding.UNICODE;

    PostgresBackend(Store store) {
        this.store = store;
    }

    @Override
    public void start() {
        encoding = store.inTransaction(transaction -> ServerEncoding.of(transaction.sql()));
    }

    @Override
    public BackendSession open(StoreTransaction transaction) {
        return new PostgresSession(transaction, store.settings(), aborted, recent, vacuum);
    }

    @Override
    public Map<String, BooleanSupplier> chores() {
        return Map.of("dropping empty groups", () -> store.inTransaction(VacatedGroups::dropSome));
    }

    @Override
    public Relay relay(IntSupplier poolSize) {
        return new WakeupRelay(store, poolSize);
    }

    @Override
    public void maintain() {
        vacuum.runIfDue(store);
    }

    @Override
    public Set<PendingWork> pendingWork() {
        return PendingWork.timedIn(store);
    }

    @Override
    public SeenIds seenIds(StoreTransaction transaction) {
        return new PostgresSeenIds(transaction.sql(), store.settings().lockWait());
    }

    @Override
    public TransportState transportState(StoreTransaction transaction) {
        return new PostgresTransportState(transaction);
    }

    @Override
    public OutgoingMessages outgoing(Statements sql) {
        return new PostgresOutgoing(sql);
    }

    @Override
    public DatabaseSessions sessions(Sql sql) {
        return new PostgresSessions(sql);
    }

    @Override
    public boolean storesAllOfUnicode() {
        return encoding.equals(ServerEncoding.UNICODE);
    }

    @Override
    public void checkParameter(@Nullable Object value) throws SQLException {
        encoding.check(value);
    }
}
