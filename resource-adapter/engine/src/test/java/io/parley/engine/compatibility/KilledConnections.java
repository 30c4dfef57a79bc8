package io.parley.engine.compatibility;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Connections that are lost, with their transaction, after each statement or commit that none was lost after before.
 * Work that starts again on a new one each time is so cut off at every point in turn.
 */
final class KilledConnections {
    /** When a statement that changes the schema is committed. */
    enum Ddl {
        WITH_ITS_TRANSACTION,
        /** Both what came before it and the statement itself are committed at once, as MySQL does it. */
        BY_ITSELF
    }

    private static final Pattern DDL = Pattern.compile("(CREATE|ALTER|DROP|RENAME|DO)\\s");

    private final Connection real;
    private final Ddl ddl;
    private final boolean strikes;
    private final Set<String> passed = new HashSet<>();
    private String lastStatement = "";
    private boolean lost;

    KilledConnections(Connection real, Ddl ddl) {
        this(real, ddl, true);
    }

    private KilledConnections(Connection real, Ddl ddl, boolean strikes) {
        this.real = real;
        this.ddl = ddl;
        this.strikes = strikes;
    }

    /** A connection that is never lost, and whose DDL commits by itself. */
    static Connection committingDdl(Connection real) {
        return new KilledConnections(real, Ddl.BY_ITSELF, false).connect();
    }

    /** Takes the place of the one that was lost. */
    Connection connect() {
        lost = false;
        return proxy(Connection.class, (proxy, method, arguments) -> {
            if (lost) {
                throw new SQLException("The connection is closed", "08003");
            }
            Object result = call(real, method, arguments);
            if (method.getName().equals("commit")) {
                pass("COMMIT after " + lastStatement);
            }
            return result instanceof Statement statement
                    ? watched(method.getReturnType(), statement, arguments == null ? "" : (String) arguments[0])
                    : result;
        });
    }

    boolean hasStruck() {
        return lost;
    }

    /** The statements after which it has struck, with their values. */
    Set<String> points() {
        return passed;
    }

    private Object watched(Class<?> type, Statement statement, String prepared) {
        var values = new StringBuilder();
        return proxy(type, (proxy, method, arguments) -> {
            if (method.getName().equals("setObject")) {
                values.append(Arrays.deepToString(arguments));
            }
            if (!method.getName().startsWith("execute")) {
                return call(statement, method, arguments);
            }
            String sql = arguments == null ? prepared + values : (String) arguments[0];
            boolean commits = ddl == Ddl.BY_ITSELF && DDL.matcher(sql).lookingAt();
            if (commits) {
                real.commit();
                pass("COMMIT before " + sql);
            }
            Object result = call(statement, method, arguments);
            if (commits) {
                real.commit();
            }
            lastStatement = sql;
            pass(sql);
            return result;
        });
    }

    private void pass(String point) throws SQLException {
        if (strikes && passed.add(point)) {
            lost = true;
            real.rollback();
            if (real.getMetaData().getURL().matches("jdbc:(mariadb|mysql):.*")) {
                // A session that ends lets go of these too.
                try (Statement statement = real.createStatement()) {
                    statement.execute("DO RELEASE_ALL_LOCKS()");
                }
            }
            throw new SQLException("The connection was lost", "08006");
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(KilledConnections.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
