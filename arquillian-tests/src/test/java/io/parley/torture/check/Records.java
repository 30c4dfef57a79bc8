package io.parley.torture.check;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The application's tables, from all databases. This is all that the checker knows. */
public record Records(
        List<Sent> sent,
        List<Handled> handled,
        Set<Long> withdrawn,
        List<String> leftovers,
        List<DeadLetter> deadLetters) {
    /** A committed send of {@code amount} messages. Within a stream, the turns are in the order of the commits. */
    public record Sent(long turn, String stream, long batch, int amount) {}

    /** A message whose handling committed. Within a stream, the turns are in the order of handling. */
    public record Handled(long turn, String stream, long batch, int item) {}

    /** A message that the broker has set aside, with its dialog or key. */
    public record DeadLetter(String lane, long batch, int item) {}

    private interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    public static Records read(List<String> jdbcUrls) throws SQLException {
        var records = new Records(
                new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new ArrayList<>(), new ArrayList<>());
        for (String url : jdbcUrls) {
            try (Connection database = DriverManager.getConnection(url)) {
                // Or PostgreSQL's driver would fetch all rows at once.
                database.setAutoCommit(false);
                records.add(database);
                database.commit();
            }
        }
        return records;
    }

    private void add(Connection database) throws SQLException {
        query(
                database,
                "SELECT turn, stream, batch, amount FROM torture_sent",
                row -> sent.add(new Sent(row.getLong(1), row.getString(2).intern(), row.getLong(3), row.getInt(4))));
        query(
                database,
                "SELECT turn, stream, batch, item FROM torture_handled",
                row -> handled.add(
                        new Handled(row.getLong(1), row.getString(2).intern(), row.getLong(3), row.getInt(4))));
        query(database, "SELECT batch FROM torture_withdrawn", row -> withdrawn.add(row.getLong(1)));
        query(database, "SELECT detail FROM torture_leftover", row -> leftovers.add(row.getString(1)));
        query(
                database,
                "SELECT lane, batch, item FROM torture_dead",
                row -> deadLetters.add(new DeadLetter(row.getString(1), row.getLong(2), row.getInt(3))));
    }

    private static void query(Connection database, String sql, RowReader reader) throws SQLException {
        try (PreparedStatement statement = database.prepareStatement(sql)) {
            statement.setFetchSize(10_000);
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    reader.read(rows);
                }
            }
        }
    }
}
