package io.parley.engine.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.LongAdder;
import javax.sql.DataSource;

/** Borrows from the datasource, and keeps the figures that show when its pool has run dry. */
public final class MeteredPool {
    private final DataSource dataSource;
    private final LongAdder asked = new LongAdder();
    private final LongAdder answered = new LongAdder();

    MeteredPool(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    Connection getConnection() throws SQLException {
        asked.increment();
        try {
            return dataSource.getConnection();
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
