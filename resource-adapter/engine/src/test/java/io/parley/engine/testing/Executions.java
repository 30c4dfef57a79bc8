package io.parley.engine.testing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** Tells a test of each prepared statement that is about to be executed. */
public final class Executions {
    private Executions() {}

    public static DataSource watch(DataSource connections, Consumer<String> listener) {
        return watch(DataSource.class, connections, "", listener);
    }

    private static <T> T watch(Class<T> type, T target, String sql, Consumer<String> listener) {
        return type.cast(Proxy.newProxyInstance(
                Executions.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().startsWith("execute")) {
                        listener.accept(sql);
                    }
                    try {
                        Object result = method.invoke(target, arguments);
                        return switch (method.getName()) {
                            case "getConnection" -> watch(Connection.class, (Connection) result, "", listener);
                            case "prepareStatement" ->
                                watch(
                                        PreparedStatement.class,
                                        (PreparedStatement) result,
                                        (String) arguments[0],
                                        listener);
                            default -> result;
                        };
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
