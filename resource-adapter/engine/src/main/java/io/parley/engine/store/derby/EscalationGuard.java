package io.parley.engine.store.derby;

import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.MeteredPool;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.schema.SchemaDialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Past 5,000 row locks Derby locks the whole table, which stops even uncommitted reads. It can do so only while nobody
 * else uses the table, so one connection keeps an intent lock on each. It locks no row and writes nothing.
 */
final class EscalationGuard implements AutoCloseable {
    private final MeteredPool pool;
    private final String schema;
    private @Nullable Connection connection;
    private List<String> tables = List.of();
    private boolean closed;

    /** @param schema as Derby's catalog spells it */
    EscalationGuard(MeteredPool pool, String schema) {
        this.pool = pool;
        this.schema = schema;
    }

    /** Takes the locks, or takes them again if the pool has closed the connection. Call outside a transaction. */
    synchronized void ensure() {
        try {
            if (closed || (connection != null && !connection.isClosed() && connection.isValid(1))) {
                return;
            }
            drop();
            Connection opened = pool.getConnection();
            connection = opened;
            tables = tables(opened);
            opened.setAutoCommit(false);
            lock(opened, tables);
        } catch (SQLException e) {
            drop();
            throw SqlFailures.translate("The guard against Derby's table locks could not be set", e);
        }
    }

    /** Gives up all locks but one table's, while some work runs that needs whole tables. */
    synchronized <T> T liftAllBut(String kept, SchemaDialect.Work<T> work) throws SQLException {
        Connection open = connection;
        if (open == null) {
            return work.run();
        }
        DirectConnection.Cleanup restore = () -> lock(open, tables);
        try (restore) {
            open.rollback();
            lock(open, List.of(kept));
            return work.run();
        }
    }

    private void lock(Connection open, List<String> names) throws SQLException {
        try (Statement statement = open.createStatement()) {
            for (String table : names) {
                // Opening the scan takes the intent lock; fetching would lock rows.
                statement
                        .executeQuery("SELECT * FROM \"" + schema + "\".\"" + table + "\" WITH RS")
                        .close();
            }
        } catch (SQLException e) {
            drop();
            throw e;
        }
    }

    private List<String> tables(Connection opened) throws SQLException {
        List<String> found = new ArrayList<>();
        try (ResultSet rows = opened.getMetaData().getTables(null, schema, null, new String[] {"TABLE"})) {
            while (rows.next()) {
                if (schema.equals(rows.getString("TABLE_SCHEM"))) {
                    found.add(rows.getString("TABLE_NAME"));
                }
            }
        }
        return found;
    }

    @Override
    public synchronized void close() {
        closed = true;
        drop();
    }

    private void drop() {
        Connection open = connection;
        connection = null;
        try (open) {
            if (open != null) {
                open.rollback();
                open.setAutoCommit(true);
            }
        } catch (SQLException e) {
            // The pool or the database has gone first, and the locks with it.
        }
    }
}
