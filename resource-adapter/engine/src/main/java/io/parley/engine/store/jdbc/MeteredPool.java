package io.parley.engine.store.jdbc;

import io.parley.engine.host.Host;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.sql.SQLTransientConnectionException;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/** Borrows connections from the host, and keeps the figures that show when its pool has run dry. */
public final class MeteredPool {
    private final Host host;
    private final LongAdder asked = new LongAdder();
    private final LongAdder answered = new LongAdder();

    public MeteredPool(Host host) {
        this.host = host;
    }

    /** See {@link Host#connect}. */
    public Connection getConnection() throws SQLException {
        asked.increment();
        try {
            return host.connect();
        } catch (SQLException e) {
            Optional<String> refusal = host.words().explain(e);
            if (refusal.isPresent()) {
                throw new SQLNonTransientException(refusal.get() + ". (" + e.getMessage() + ")", e);
            }
            // Without a state it is not the database that speaks: the pool is exhausted, shut down or cannot connect.
            throw e.getSQLState() == null || e instanceof SQLTransientConnectionException
                    ? new SQLTransientConnectionException(e.getMessage(), e)
                    : e;
        } finally {
            answered.increment();
        }
    }

    /** How many requests for a connection have been granted or refused. */
    public long answered() {
        return answered.sum();
    }

    public boolean areWaiting() {
        return answered.sum() < asked.sum();
    }
}
