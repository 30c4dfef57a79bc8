package io.parley.torture.app;

import io.parley.it.app.Ledger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javax.sql.DataSource;

/**
 * The application's tables, written in the transaction that sends or receives. They have no key and share no row, so
 * they neither keep a message from being handled twice nor put two transactions in order.
 */
record Books(DataSource database) {
    record Handled(String stream, Letter letter) {}

    void create() throws SQLException {
        String turn = Ledger.isMysql() ? Ledger.identity("turn") : "turn BIGINT GENERATED ALWAYS AS IDENTITY";
        update("CREATE TABLE torture_sent (" + turn + ", stream VARCHAR(80), batch BIGINT, amount INTEGER)");
        update("CREATE TABLE torture_handled (" + turn + ", stream VARCHAR(80), batch BIGINT, item INTEGER)");
        update("CREATE TABLE torture_withdrawn (batch BIGINT)");
        update("CREATE TABLE torture_first_call (id VARCHAR(36))");
        update("CREATE TABLE torture_leftover (detail VARCHAR(2000))");
        update("CREATE TABLE torture_dead (lane VARCHAR(80), batch BIGINT, item INTEGER)");
    }

    void clear() throws SQLException {
        for (String table : List.of("sent", "handled", "withdrawn")) {
            update("TRUNCATE TABLE torture_" + table);
        }
    }

    /** Call it after the send. The broker then holds the dialog or key, so the turns are in the order of the commits. */
    void sent(String stream, long batch, int amount) throws SQLException {
        update("INSERT INTO torture_sent (stream, batch, amount) VALUES (?, ?, ?)", stream, batch, amount);
    }

    void handled(List<Handled> messages) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement insert = connection.prepareStatement(
                        "INSERT INTO torture_handled (stream, batch, item) VALUES (?, ?, ?)")) {
            for (Handled message : messages) {
                insert.setString(1, message.stream);
                insert.setLong(2, message.letter.batch());
                insert.setInt(3, message.letter.item());
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    /** Notes, after the event, a send that was rolled back on purpose. */
    void withdrawn(long batch) throws SQLException {
        update("INSERT INTO torture_withdrawn VALUES (?)", batch);
    }

    void update(String sql, Object... values) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = prepare(connection, sql, values)) {
            statement.executeUpdate();
        }
    }

    /** Each row's columns, with spaces between. */
    List<String> rows(String sql, Object... values) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = prepare(connection, sql, values);
                ResultSet found = statement.executeQuery()) {
            List<String> rows = new ArrayList<>();
            while (found.next()) {
                var row = new StringJoiner(" ");
                for (int column = 1; column <= found.getMetaData().getColumnCount(); column++) {
                    row.add(found.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    long number(String sql) throws SQLException {
        return Long.parseLong(rows(sql + Names.WITHOUT_WAITING).get(0));
    }

    private static PreparedStatement prepare(Connection connection, String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }
}
