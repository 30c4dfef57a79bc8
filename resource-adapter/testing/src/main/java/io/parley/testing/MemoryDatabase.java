package io.parley.testing;

import io.parley.BrokerException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** An in-memory Derby. One that only the broker has written is emptied for the next test, with its compiled statements. */
final class MemoryDatabase implements EmptyDatabase {
    private static final ConcurrentLinkedQueue<String> SPARE = new ConcurrentLinkedQueue<>();
    private static final String DROPPED = "08006";

    static {
        if (Stream.of("file", "method", "field")
                .allMatch(way -> System.getProperty("derby.stream.error." + way) == null)) {
            System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
        }
    }

    private final String name;
    private volatile boolean changed;

    private MemoryDatabase(String name) {
        this.name = name;
    }

    static MemoryDatabase take() {
        String spare = SPARE.poll();
        String url = spare != null ? spare : "jdbc:derby:memory:" + UUID.randomUUID();
        try {
            if (spare != null) {
                empty(url);
            } else {
                DatabaseImage.create(url);
            }
        } catch (IOException | SQLException e) {
            throw new BrokerException("The test's database could not be set up: " + e.getMessage(), e);
        }
        return new MemoryDatabase(url);
    }

    @Override
    public String url() {
        return name;
    }

    @Override
    public void markChanged() {
        changed = true;
    }

    @Override
    public void close() {
        if (!changed) {
            SPARE.add(name);
            return;
        }
        try {
            DriverManager.getConnection(name + ";drop=true").close();
        } catch (SQLException e) {
            if (!DROPPED.equals(e.getSQLState())) {
                throw new BrokerException("The test's database could not be dropped: " + e.getMessage(), e);
            }
        }
    }

    static void empty(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String table : tables(statement)) {
                statement.execute("DELETE FROM parley." + table);
            }
        }
    }

    private static List<String> tables(Statement statement) throws SQLException {
        List<String> tables = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery(
                "SELECT tablename FROM sys.systables WHERE tabletype = 'T' AND tablename <> 'SCHEMA_VERSION'")) {
            while (rows.next()) {
                tables.add(rows.getString(1));
            }
        }
        return tables;
    }
}
