package io.parley.engine.store.mysql;

import io.parley.engine.store.Backend;
import io.parley.engine.store.BackendSession;
import io.parley.engine.store.PendingWork;
import io.parley.engine.store.Store;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.cluster.PollingRelay;
import io.parley.engine.store.patterns.SeenIds;
import io.parley.engine.store.sides.RecentSides;
import io.parley.engine.store.transport.TransportState;
import java.security.SecureRandom;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;

/** Trusts nothing in the JVM, so any number of servers can share the database. */
record MysqlBackend(Store store, MysqlDialect dialect, RecentSides recent, AtomicLong witnesses) implements Backend {
    /** The witnesses' numbers start anywhere, so that no two servers use the same. */
    MysqlBackend(Store store, MysqlDialect dialect) {
        this(store, dialect, new RecentSides(), new AtomicLong(new SecureRandom().nextLong(1, Long.MAX_VALUE / 2)));
    }

    @Override
    public BackendSession open(StoreTransaction transaction) {
        return new MysqlSession(transaction, this);
    }

    @Override
    public Set<PendingWork> pendingWork() {
        return PendingWork.in(store, MysqlTransportState.LOCATION);
    }

    @Override
    public Relay relay(IntSupplier poolSize) {
        return new PollingRelay(store);
    }

    @Override
    public SeenIds seenIds(StoreTransaction transaction) {
        return new MysqlSeenIds(transaction.sql(), (MysqlSession) transaction.locks());
    }

    @Override
    public TransportState transportState(StoreTransaction transaction) {
        return new MysqlTransportState(transaction);
    }
}
