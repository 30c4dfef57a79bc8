package io.parley.engine.store.postgres;

import io.parley.engine.model.EngineSettings;
import io.parley.engine.store.BackendSession;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.messages.RoutineLeases;
import io.parley.engine.store.sides.Locks;
import io.parley.engine.store.sides.RecentSides;
import java.time.Duration;
import java.util.OptionalLong;

/** One transaction on PostgreSQL. It trusts nothing across operations, since a savepoint may have been rolled back. */
final class PostgresSession implements BackendSession, Locks {
    private final Statements sql;
    private final EngineSettings settings;
    private final AbortedTransactions aborted;
    private final PostgresSides sides;
    private final PostgresClaims claims;
    private OptionalLong catalogVersion = OptionalLong.empty();

    PostgresSession(
            StoreTransaction transaction,
            EngineSettings settings,
            AbortedTransactions aborted,
            RecentSides recent,
            Vacuum vacuum) {
        this.sql = transaction.sql();
        this.settings = settings;
        this.aborted = aborted;
        this.sides = new PostgresSides(transaction, recent, lockWait(), this::sawCatalog);
        this.claims = new PostgresClaims(transaction, vacuum, lockWait(), this::sawCatalog);
    }

    /** A wait as {@code lock_timeout} takes it, where 0 would mean without end. */
    static int millis(Duration wait) {
        return (int) Math.max(1, Math.min(wait.toMillis(), Integer.MAX_VALUE));
    }

    @Override
    public Parts parts() {
        var messages = new PostgresMessageRows(sql, sides, claims, new PostgresIndex(sql));
        return new Parts(this, sides, messages, new RoutineLeases(claims));
    }

    @Override
    public OptionalLong catalogVersion() {
        if (catalogVersion.isEmpty()) {
            sql.first("SELECT catalog_version FROM parley.broker", Row::number).ifPresent(this::sawCatalog);
        }
        return catalogVersion;
    }

    @Override
    public boolean keepsSnapshot() {
        return sql.first("SELECT parley.keeps_snapshot()", Row::flag).orElseThrow();
    }

    @Override
    public void beginOperation() {
        catalogVersion = OptionalLong.empty();
        sides.forgetAll();
    }

    @Override
    public void writing() {
        sides.forgetPeers();
    }

    @Override
    public void verify() {
        aborted.requireHealthy(sql);
    }

    @Override
    public void enter() {
        sql.first("SELECT parley.enter(?)", Row::number, lockWait()).ifPresent(this::sawCatalog);
    }

    @Override
    public void excludeOthers() {
        sql.query("SELECT parley.exclude_others(?)", row -> true, Math.min(lockWait(), millis(MAX_EXCLUSION_WAIT)));
    }

    @Override
    public void lock(String name) {
        sql.query("SELECT parley.lock_name(?, ?)", row -> true, qualified(name), lockWait());
        beginOperation();
    }

    @Override
    public boolean tryLockAny(String name, int count) {
        return sql.first("SELECT parley.try_lock_any(?, ?)", Row::flag, qualified(name), count)
                .orElseThrow();
    }

    private void sawCatalog(long version) {
        catalogVersion = OptionalLong.of(version);
    }

    private int lockWait() {
        return millis(settings.lockWait());
    }

    private String qualified(String name) {
        return settings.schema() + " " + name;
    }
}
