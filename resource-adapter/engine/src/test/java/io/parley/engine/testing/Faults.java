package io.parley.engine.testing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;

/** A driver in front of a real database, which fails when it is told to. Give its {@link #url()} to a platform. */
public final class Faults implements Driver, AutoCloseable {
    private final String url;
    private final TestDatabase database;
    private final AtomicBoolean loseAnswer = new AtomicBoolean();
    private final AtomicBoolean refuseCommit = new AtomicBoolean();
    private volatile boolean down;

    public Faults(TestDatabase database) throws SQLException {
        this(database, "jdbc:faults:");
    }

    public Faults(TestDatabase database, String urlPrefix) throws SQLException {
        this.url = urlPrefix + UUID.randomUUID();
        this.database = database;
        DriverManager.registerDriver(this);
    }

    public String url() {
        return url;
    }

    /** The next commit succeeds, and then throws. */
    public void loseAnswerToNextCommit() {
        loseAnswer.set(true);
    }

    /** The next commit rolls back, and throws. */
    public void refuseNextCommit() {
        refuseCommit.set(true);
    }

    /** While the database is down no connection opens, and one that is used is lost with its transaction. */
    public void setDown(boolean isDown) {
        down = isDown;
    }

    @Override
    public Connection connect(String wanted, Properties ignored) throws SQLException {
        if (!acceptsURL(wanted)) {
            return null;
        }
        if (down) {
            throw new SQLException("Connection refused", "08001");
        }
        Connection real = database.connect();
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, arguments) -> intercept(real, method, arguments));
    }

    private Object intercept(Connection real, Method method, Object[] arguments) throws Throwable {
        boolean commit = method.getName().equals("commit");
        boolean use = commit
                || method.getName().startsWith("prepare")
                || method.getName().equals("createStatement");
        if (use && down) {
            if (!real.isClosed() && !real.getAutoCommit()) {
                real.rollback();
            }
            real.close();
            throw new SQLException("The connection was lost", "08006");
        }
        if (commit && refuseCommit.getAndSet(false)) {
            real.rollback();
            throw new SQLException("The commit was refused", "40000");
        }
        try {
            Object result = method.invoke(real, arguments);
            if (commit && loseAnswer.getAndSet(false)) {
                throw new SQLException("The connection was lost", "08006");
            }
            return result;
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    @Override
    public boolean acceptsURL(String wanted) {
        return url.equals(wanted);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String wanted, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public void close() throws SQLException {
        DriverManager.deregisterDriver(this);
    }
}
