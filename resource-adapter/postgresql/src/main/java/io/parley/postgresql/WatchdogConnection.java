package io.parley.postgresql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.postgresql.PGProperty;

/** The watchdog's own connection, outside the pool, on which it sees and ends sessions. */
final class WatchdogConnection implements AutoCloseable {
    private static final String DIRECT = " watchdog";
    private static final String POOLED = " watchdog behind a pooler";

    private static final String SESSIONS = """
            SELECT pid, application_name, xact_start IS NOT NULL, coalesce(wait_event IN ('ClientRead', 'ClientWrite'), false),
                   (extract(epoch FROM clock_timestamp() - coalesce(query_start, backend_start)) * 1000)::bigint
            FROM pg_stat_activity
            WHERE datname = current_database() AND backend_type = 'client backend' AND application_name LIKE 'parley:%'""";

    // Behind a pooler, the session may have gone to another client since it was seen.
    private static final String END =
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = ? AND application_name LIKE ?";

    private final SessionLabel label;
    private final Connection connection;

    WatchdogConnection(LoginSettings address, SessionLabel label, boolean direct, Duration patience)
            throws SQLException {
        this.label = label;
        String seconds = Long.toString(patience.toSeconds());
        connection = address.connect(Map.of(
                PGProperty.APPLICATION_NAME,
                label + (direct ? DIRECT : POOLED),
                PGProperty.CONNECT_TIMEOUT,
                seconds,
                PGProperty.SOCKET_TIMEOUT,
                seconds,
                PGProperty.PREPARE_THRESHOLD,
                "0"));
    }

    SessionLabel label() {
        return label;
    }

    /** Those that this role may see. */
    List<LabelledSession> sessions() throws SQLException {
        List<LabelledSession> sessions = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(SESSIONS);
                ResultSet row = statement.executeQuery()) {
            while (row.next()) {
                String name = row.getString(2);
                SessionLabel found = SessionLabel.of(name).orElse(null);
                if (found != null) {
                    sessions.add(new LabelledSession(
                            row.getInt(1),
                            found,
                            name.equals(found + DIRECT),
                            row.getBoolean(3),
                            row.getBoolean(4),
                            Duration.ofMillis(row.getLong(5))));
                }
            }
        }
        if (sessions.stream().noneMatch(session -> session.label().equals(label))) {
            throw new SQLException("a pooler or proxy does not pass application_name on to PostgreSQL");
        }
        return sessions;
    }

    /** Rolls its transaction back, and closes it. */
    void end(LabelledSession session) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(END)) {
            statement.setInt(1, session.pid());
            statement.setString(2, session.label() + " %");
            statement.execute();
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            // PostgreSQL's side is then an abandoned session, which a later look ends.
        }
    }
}
