package io.parley.engine.store.postgres;

import io.parley.engine.store.cluster.Notice;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A borrowed connection that listens on a channel. The adapter cannot see the driver's classes, hence the reflection. */
final class ListenConnection implements AutoCloseable {
    static final String NOTIFY = "SELECT pg_notify(?, ?)";

    /** Finds out a connection whose other end has vanished without a word. */
    private static final int NETWORK_TIMEOUT_MILLIS = 15_000;

    private final Connection pooled;
    private final String channel;
    private final Class<?> type;
    private final Object physical;

    /** The driver's own, unless the pool shows that only as a PGConnection. */
    private final Connection timed;

    private final Method notifications;
    private final Method payload;
    private final int poolsTimeout;
    private boolean listening;

    ListenConnection(Connection pooled, String channel) throws SQLException, ReflectiveOperationException {
        this.pooled = pooled;
        this.channel = channel;
        this.type = Class.forName("org.postgresql.PGConnection", false, AbortedTransactions.driverLoader(pooled));
        this.physical = pooled.unwrap(type);
        this.timed = physical instanceof Connection own ? own : pooled;
        this.notifications = type.getMethod("getNotifications", int.class);
        this.payload = notifications.getReturnType().getComponentType().getMethod("getParameter");
        this.poolsTimeout = timed.getNetworkTimeout();
        timed.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MILLIS);
    }

    /**
     * Whether a pooler stands in between, which makes up the process number that it tells the driver. There a LISTEN
     * would stay on a session that others get, and fill their memory with notices.
     */
    boolean isBehindPooler() throws SQLException, ReflectiveOperationException {
        try (Statement statement = pooled.createStatement();
                ResultSet row = statement.executeQuery("SELECT pg_backend_pid()")) {
            return !row.next() || row.getInt(1) != (Integer) invoke(type.getMethod("getBackendPID"));
        }
    }

    void listen() throws SQLException {
        listening = true;
        execute("LISTEN \"" + channel + "\"");
    }

    void send(Notice notice) throws SQLException {
        try (PreparedStatement notify = pooled.prepareStatement(NOTIFY)) {
            notify.setString(1, channel);
            notify.setString(2, notice.payload());
            notify.execute();
        }
    }

    /** Waits this long at most for the first. */
    List<Notice> receive(int millis) throws SQLException, ReflectiveOperationException {
        List<Notice> notices = new ArrayList<>();
        if (invoke(notifications, millis) instanceof Object[] received) {
            for (Object one : received) {
                Notice.parse(String.valueOf(payload.invoke(one))).ifPresent(notices::add);
            }
        }
        return notices;
    }

    /** Leaves the connection as it was. If it has broken, this is also how the pool finds out. */
    @Override
    public void close() throws SQLException, ReflectiveOperationException {
        if (listening) {
            execute("UNLISTEN \"" + channel + "\"");
            invoke(notifications, -1);
        }
        timed.setNetworkTimeout(Runnable::run, poolsTimeout);
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = pooled.createStatement()) {
            statement.execute(sql);
        }
    }

    private Object invoke(Method method, Object... arguments) throws SQLException, ReflectiveOperationException {
        try {
            return method.invoke(physical, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
        }
    }
}
