package io.parley.bench.app;

import io.parley.it.app.Ledger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * The least that any queue in a table must do: insert a row, and later read and delete it. It keeps no order, and needs
 * no search or lock, since each thread is told which rows are its own.
 */
final class BareTable {
    private BareTable() {}

    static void create() throws SQLException {
        String body = Ledger.isPostgres() ? "body bytea" : "body BLOB";
        ApplicationTable.LOCAL.execute("CREATE TABLE bench_message (id INTEGER NOT NULL PRIMARY KEY, " + body + ")");
        ApplicationTable.LOCAL.execute("CREATE TABLE bench_lane (id INTEGER NOT NULL PRIMARY KEY, sent BIGINT)");
        ApplicationTable.LOCAL.execute("CREATE TABLE bench_counted (lane INTEGER NOT NULL, place BIGINT NOT NULL,"
                + " arrival INTEGER, " + body + ", PRIMARY KEY (lane, place))");
        ApplicationTable.LOCAL.execute("CREATE INDEX bench_by_arrival ON bench_counted (arrival)");
    }

    /** Fills the empty table, and returns how many messages per second. */
    static double send(int threads, int count) throws Exception {
        ApplicationTable.LOCAL.execute("TRUNCATE TABLE bench_message");
        double rate = Load.run(threads, count, id -> {
            ApplicationTable.LOCAL.insert(1);
            run("INSERT INTO bench_message VALUES (?, ?)", id, Subject.BODY);
        });
        ApplicationTable.LOCAL.checkAndClear(count);
        return rate;
    }

    /** The two writes that a send in order needs, without any lock or check: a dialog's counter, and the message. */
    static double sendCounted(int threads, int count, int lanes) throws Exception {
        ApplicationTable.LOCAL.execute("TRUNCATE TABLE bench_counted");
        ApplicationTable.LOCAL.execute("TRUNCATE TABLE bench_lane");
        Load.run(1, lanes, lane -> run("INSERT INTO bench_lane VALUES (?, 0)", lane));
        boolean inOneStatement = Ledger.isPostgres();
        String raise = "UPDATE bench_lane SET sent = sent + 1 WHERE id = ?";
        double rate = Load.run(threads, count, id -> {
            ApplicationTable.LOCAL.insert(1);
            if (inOneStatement) {
                String insert = "INSERT INTO bench_counted SELECT id, sent, ?, ? FROM raised";
                run("WITH raised AS (" + raise + " RETURNING *) " + insert, id % lanes, id, Subject.BODY);
            } else {
                run(raise, id % lanes);
                run("INSERT INTO bench_counted VALUES (?, ?, ?, ?)", id % lanes, id / lanes, id, Subject.BODY);
            }
        });
        ApplicationTable.LOCAL.checkAndClear(count);
        return rate;
    }

    /** Empties the first table again, with so many messages in each transaction. */
    static double drain(int threads, int count, int each) throws Exception {
        double rate = Load.run(threads, count / each, turn -> {
            for (int id = turn * each; id < (turn + 1) * each; id++) {
                take(id);
                ApplicationTable.LOCAL.insert(1);
            }
        });
        ApplicationTable.LOCAL.checkAndClear(count);
        return rate * each;
    }

    private static void take(int id) throws SQLException {
        String delete = "DELETE FROM bench_message WHERE id = ?";
        if (Ledger.isPostgres() || Ledger.isMariadb()) {
            run(delete + " RETURNING body", id);
        } else {
            run("SELECT body FROM bench_message WHERE id = ?", id);
            run(delete, id);
        }
    }

    private static void run(String sql, Object... values) throws SQLException {
        try (Connection connection = ApplicationTable.LOCAL.dataSource().getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            if (statement.execute()) {
                try (ResultSet row = statement.getResultSet()) {
                    if (!row.next() || row.getBytes(1).length != Subject.BODY.length) {
                        throw new IllegalStateException("Message " + values[0] + " is missing");
                    }
                }
            }
        }
    }
}
