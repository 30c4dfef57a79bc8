package io.parley.torture;

import io.parley.demo.server.Patience;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** The transactions that PostgreSQL had open at one moment, as seen from outside the servers. */
final class OpenTransactions {
    private static final String QUERY = """
            SELECT pid || ' ' || xact_start FROM pg_stat_activity
            WHERE backend_type = 'client backend' AND backend_xid IS NOT NULL""";
    private static final long PAUSE_MILLIS = 400;

    private final String url;
    private final Instant seen = Instant.now();
    private final Set<String> open;

    /** Takes note of those that have locked or written a row. */
    OpenTransactions(Rig rig) throws SQLException {
        url = rig.postgres().url();
        open = read();
    }

    /** Whether any of them is still open. */
    boolean remain() throws SQLException {
        open.retainAll(read());
        return !open.isEmpty();
    }

    void awaitEnd() throws Exception {
        Patience.await("the end of the transactions " + open, () -> {
            Thread.sleep(PAUSE_MILLIS);
            return !remain();
        });
        Journal.say(
                "The transactions that were open have ended after %d s",
                Duration.between(seen, Instant.now()).toSeconds());
    }

    private Set<String> read() throws SQLException {
        Set<String> found = new HashSet<>();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(QUERY)) {
            while (rows.next()) {
                found.add(rows.getString(1));
            }
        }
        return found;
    }
}
