package io.parley.torture;

import io.parley.demo.server.ProcessWait;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** The transactions that the shared database had open at one moment, as seen from outside the servers. */
final class OpenTransactions {
    private static final String OF_POSTGRES = """
            SELECT pid || ' ' || xact_start FROM pg_stat_activity
            WHERE backend_type = 'client backend' AND backend_xid IS NOT NULL""";
    private static final String OF_INNODB = """
            SELECT CONCAT(trx_mysql_thread_id, ' ', trx_id) FROM information_schema.innodb_trx
            WHERE trx_rows_modified > 0 AND trx_mysql_thread_id <> 0""";
    private static final long PAUSE_MILLIS = 400;

    private final String url;
    private final String query;
    private final Instant seen = Instant.now();
    private final Set<String> open;

    /** Takes note of those that have locked or written a row. */
    OpenTransactions(Rig rig) throws SQLException {
        url = rig.database().url();
        query = rig.kind().isMysql() ? OF_INNODB : OF_POSTGRES;
        open = read();
    }

    /** Whether any of them is still open. */
    boolean remain() throws SQLException {
        open.retainAll(read());
        return !open.isEmpty();
    }

    void awaitEnd() throws Exception {
        ProcessWait.await("the end of the transactions " + open, () -> {
            Thread.sleep(PAUSE_MILLIS);
            return !remain();
        });
        ProgressLog.say(
                "The transactions that were open have ended after %d s",
                Duration.between(seen, Instant.now()).toSeconds());
    }

    private Set<String> read() throws SQLException {
        Set<String> found = new HashSet<>();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                found.add(rows.getString(1));
            }
        }
        return found;
    }
}
