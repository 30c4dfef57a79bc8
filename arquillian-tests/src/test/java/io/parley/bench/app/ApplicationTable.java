package io.parley.bench.app;

import io.parley.it.app.ServerTransactions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** The application's own table, which gets one row for each message. */
final class ApplicationTable {
    static final ApplicationTable LOCAL = new ApplicationTable("java:/jdbc/parley");
    static final ApplicationTable XA = new ApplicationTable("java:/jdbc/xa");

    private final DataSource dataSource;

    ApplicationTable(String name) {
        dataSource = ServerTransactions.lookUp(name);
    }

    DataSource dataSource() {
        return dataSource;
    }

    void insert(int count) {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO bench_row VALUES (?, ?)")) {
            insert.setLong(1, System.nanoTime());
            insert.setString(2, "one row for one message");
            if (count == 1) {
                insert.executeUpdate();
                return;
            }
            for (int i = 0; i < count; i++) {
                insert.addBatch();
            }
            insert.executeBatch();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    void execute(String sql) throws SQLException {
        try (Connection connection = dataSource.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    long number(String sql) throws SQLException {
        try (Connection connection = dataSource.getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getLong(1);
        }
    }

    /** Waits for the last commits, fails unless the table has exactly this many rows, and empties it. */
    void checkAndClear(long expected) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
        long found = number("SELECT COUNT(*) FROM bench_row");
        while (found < expected && deadline - System.nanoTime() > 0) {
            Thread.sleep(20);
            found = number("SELECT COUNT(*) FROM bench_row");
        }
        if (found != expected) {
            throw new IllegalStateException("The table has " + found + " rows, and should have " + expected);
        }
        execute("TRUNCATE TABLE bench_row");
    }
}
