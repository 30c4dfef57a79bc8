package io.parley.examples.reporting;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Plain JDBC on the broker's datasource, in the caller's transaction. */
@ApplicationScoped
public class Tables {
    @Inject
    DataSource dataSource;

    /** Creates the tables of both roles, unless they are there. The copies have no key, so a repeat would show. */
    void create() throws SQLException {
        try (Connection db = dataSource.getConnection();
                Statement statement = db.createStatement()) {
            String last = db.getMetaData().storesUpperCaseIdentifiers() ? "COPY_PAYMENT" : "copy_payment";
            try (ResultSet found = db.getMetaData().getTables(db.getCatalog(), null, last, null)) {
                if (found.next()) {
                    return;
                }
            }
            statement.execute("CREATE TABLE source_counter (next_id BIGINT)");
            statement.execute("INSERT INTO source_counter VALUES (1)");
            for (Table table : Table.values()) {
                statement.execute(table.sql("""
                        CREATE TABLE {source} (id BIGINT PRIMARY KEY,
                            {text} VARCHAR(100), {amount} BIGINT, state VARCHAR(8) DEFAULT 'NEW')"""));
                statement.execute(table.sql(
                        "CREATE TABLE {copy} (id BIGINT, {text} VARCHAR(100), {amount} BIGINT CHECK ({amount} >= 0))"));
            }
        }
    }

    /**
     * Returns the first of so many new ids. An identity column would not do: Derby fails the insert with 40XL1, without
     * waiting, if it needs more numbers while another thread reads its dictionary or its statistics are renewed.
     */
    long takeIds(int count) throws SQLException {
        write("UPDATE source_counter SET next_id = next_id + ?", Stream.of(List.of(count)));
        try (Connection db = dataSource.getConnection();
                Statement statement = db.createStatement();
                ResultSet row = statement.executeQuery("SELECT next_id FROM source_counter")) {
            row.next();
            return row.getLong(1) - count;
        }
    }

    /** Runs a statement once for each list of values, and returns how many rows that changed. */
    int write(String sql, Stream<List<Object>> values) throws SQLException {
        try (Connection db = dataSource.getConnection();
                PreparedStatement statement = db.prepareStatement(sql)) {
            for (List<Object> row : values.toList()) {
                for (int i = 0; i < row.size(); i++) {
                    statement.setObject(i + 1, row.get(i));
                }
                statement.addBatch();
            }
            return IntStream.of(statement.executeBatch()).sum();
        }
    }

    /** The next rows that have yet to be sent. */
    List<Batch.Line> unsent(Table table, long after, int max) throws SQLException {
        String sql = table.sql("SELECT id, {text}, {amount} FROM {source} WHERE id > ? AND state = 'NEW' ORDER BY id");
        try (Connection db = dataSource.getConnection();
                PreparedStatement statement = db.prepareStatement(sql + limit(db))) {
            statement.setLong(1, after);
            statement.setInt(2, max);
            List<Batch.Line> lines = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    lines.add(new Batch.Line(rows.getLong(1), rows.getString(2), rows.getLong(3)));
                }
            }
            return lines;
        }
    }

    private static String limit(Connection db) throws SQLException {
        return db.getMetaData().getDatabaseProductName().contains("Derby") ? " FETCH FIRST ? ROWS ONLY" : " LIMIT ?";
    }

    /** Moves rows from one state to the next. Throws unless all were in the first. */
    void mark(Table table, List<Long> ids, String from, String to) throws SQLException {
        if (write(
                        table.sql("UPDATE {source} SET state = ? WHERE id = ? AND state = ?"),
                        ids.stream().map(id -> List.of(to, id, from)))
                != ids.size()) {
            throw new IllegalStateException("Some rows of " + table + " were not " + from);
        }
    }

    /** The sums, over all tables, of a query that gives names and numbers. */
    Map<String, Long> totals(String query) throws SQLException {
        Map<String, Long> totals = new TreeMap<>();
        try (Connection db = dataSource.getConnection();
                Statement statement = db.createStatement()) {
            for (Table table : Table.values()) {
                try (ResultSet rows = statement.executeQuery(table.sql(query))) {
                    while (rows.next()) {
                        totals.merge(rows.getString(1), rows.getLong(2), Long::sum);
                    }
                }
            }
        }
        return totals;
    }
}
