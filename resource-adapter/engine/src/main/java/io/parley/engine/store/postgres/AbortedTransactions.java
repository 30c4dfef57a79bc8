package io.parley.engine.store.postgres;

import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Statements;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a statement has failed in the transaction. After that PostgreSQL turns COMMIT into a rollback, and
 * the transaction manager would report success.
 */
final class AbortedTransactions {
    private record Probe(Class<?> type, Method state) {}

    private volatile boolean driverTells = true;
    private volatile @Nullable Probe probe;

    void requireHealthy(Statements sql) {
        if (!driverTells || !sql.onConnection(this::isKnownToBeHealthy)) {
            sql.first("SELECT 1", Row::integer);
        }
    }

    // The driver's commit() does not report that rollback, and PGConnection does not show the state. So the only public
    // way to ask is a statement, which would be a third round trip for a send and its commit: 4% slower on loopback,
    // and more over a network. The driver's internal interface does show it. That is called by reflection, since a
    // server keeps the driver in another class loader.
    private boolean isKnownToBeHealthy(Connection connection) {
        try {
            Probe known = probe;
            if (known == null) {
                Class<?> type = Class.forName("org.postgresql.core.BaseConnection", false, driverLoader(connection));
                known = new Probe(type, type.getMethod("getTransactionState"));
                probe = known;
            }
            return !String.valueOf(known.state.invoke(connection.unwrap(known.type)))
                    .equals("FAILED");
        } catch (ReflectiveOperationException | SQLException e) {
            driverTells = probe != null;
            return false;
        }
    }

    // Pools wrap connections, statements and result sets, but not this.
    static ClassLoader driverLoader(Connection connection) throws SQLException {
        return connection.createArrayOf("int4", new Object[0]).getClass().getClassLoader();
    }
}
