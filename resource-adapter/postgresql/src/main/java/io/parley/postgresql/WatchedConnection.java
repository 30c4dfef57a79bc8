package io.parley.postgresql;

import io.parley.postgresql.WatchedSocket.Wait;
import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** What the watchdog knows of one connection of the pool. */
final class WatchedConnection {
    /**
     * Lets PostgreSQL itself find out a host that has vanished, in 40 seconds, whichever role the other servers have.
     * A pooler makes up the process number that it tells the driver, so behind one this gives no row and sets nothing.
     */
    private static final String KEEP_ALIVE = """
            SELECT CASE WHEN s.source = 'default' THEN set_config(s.name, wanted.setting, false) END
            FROM (VALUES ('tcp_keepalives_idle', '20'), ('tcp_keepalives_interval', '5'), ('tcp_keepalives_count', '4'),
                         ('tcp_user_timeout', '40000')) AS wanted (name, setting)
            JOIN pg_settings s USING (name) WHERE pg_backend_pid() = ?""";

    private final SessionLabel label;
    private final AtomicBoolean pinging = new AtomicBoolean();
    private volatile @Nullable WatchedSocket socket;
    private volatile @Nullable BaseConnection connection;
    private volatile boolean failed;
    private volatile boolean direct;

    WatchedConnection(SessionLabel label) {
        this.label = label;
    }

    Connection open(LoginSettings address) throws SQLException {
        Map<PGProperty, String> changes = new EnumMap<>(PGProperty.class);
        changes.put(PGProperty.APPLICATION_NAME, label + " " + address.get(PGProperty.APPLICATION_NAME));
        if (address.get(PGProperty.SOCKET_FACTORY) == null) {
            changes.put(PGProperty.SOCKET_FACTORY, WatchedSockets.class.getName());
            changes.put(PGProperty.SOCKET_FACTORY_ARG, label.toString());
        }
        WatchedSockets.OPENING.put(label.toString(), this);
        try {
            BaseConnection opened = address.connect(changes);
            connection = opened;
            direct = keepAlive(opened);
            return opened;
        } catch (SQLException | RuntimeException e) {
            failed = true;
            Optional.ofNullable(connection)
                    .ifPresent(opened -> opened.getQueryExecutor().abort());
            throw e;
        } finally {
            WatchedSockets.OPENING.remove(label.toString());
        }
    }

    /** Once the connection is open, the driver needs further sockets only to cancel a statement. */
    Socket newSocket() {
        var created = new WatchedSocket();
        if (connection == null) {
            socket = created;
        }
        return created;
    }

    SessionLabel label() {
        return label;
    }

    /** Whether no pooler stands between it and PostgreSQL. */
    boolean isDirect() {
        return direct;
    }

    boolean isLoggingIn() {
        return connection == null;
    }

    boolean isClosed() {
        BaseConnection opened = connection;
        return failed
                || (opened != null
                        && opened.getQueryExecutor().isClosed()
                        && currentWait().isEmpty());
    }

    /** False if the application has renamed the session, which then cannot be found. */
    boolean hasItsLabel() {
        BaseConnection opened = connection;
        return opened != null
                && SessionLabel.of(opened.getParameterStatus("application_name"))
                        .equals(Optional.of(label));
    }

    Optional<Wait> currentWait() {
        return Optional.ofNullable(socket).flatMap(WatchedSocket::currentWait);
    }

    void giveUp() {
        Optional.ofNullable(socket).ifPresent(WatchedSocket::giveUp);
    }

    /**
     * Sends an empty statement if a transaction is open and has been unused for so long, and returns whether it did.
     * That leaves the transaction as it is. It may have to wait for a statement of the application's.
     */
    boolean pingIfResting(Duration period) {
        BaseConnection opened = connection;
        WatchedSocket own = socket;
        if (opened == null || (own != null && !own.isUnusedFor(period)) || pinging.getAndSet(true)) {
            return false;
        }
        try {
            // With a time-out, the driver would apply that to the application's statement as well.
            return opened.getTransactionState() != TransactionState.IDLE && opened.isValid(0);
        } catch (SQLException e) {
            return false;
        } finally {
            pinging.set(false);
        }
    }

    private static boolean keepAlive(BaseConnection opened) throws SQLException {
        try (PreparedStatement statement = opened.prepareStatement(KEEP_ALIVE)) {
            statement.setInt(1, opened.getBackendPID());
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next();
            }
        }
    }
}
