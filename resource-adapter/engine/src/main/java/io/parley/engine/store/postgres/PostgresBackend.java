package io.parley.engine.store.postgres;

import io.parley.engine.store.Backend;
import io.parley.engine.store.Crowds;
import io.parley.engine.store.Row;
import io.parley.engine.store.Session;
import io.parley.engine.store.Sql;
import io.parley.engine.store.Store;
import io.parley.engine.store.StoreTransaction;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;

/** Keeps nothing in the JVM, so any number of servers can share the database. */
public final class PostgresBackend implements Backend {
    private final Store store;
    private final AbortedTransactions aborted = new AbortedTransactions();
    private final ClaimCursors cursors = new ClaimCursors();

    private final MarkerVacuum vacuum = new MarkerVacuum();

    public PostgresBackend(Store store) {
        this.store = store;
    }

    @Override
    public Session open(StoreTransaction transaction) {
        return new PostgresSession(transaction, store.settings(), aborted, cursors);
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
        vacuum.runIfDue(store, cursors.claims());
    }

    @Override
    public Crowds crowds() {
        return new PostgresCrowds();
    }

    @Override
    public long now(Sql sql) {
        return sql.first("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint", Row::number)
                .orElseThrow();
    }
}
