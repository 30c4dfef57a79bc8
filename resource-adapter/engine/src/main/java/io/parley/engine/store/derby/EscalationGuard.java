package io.parley.engine.store.derby;

import io.parley.engine.store.jdbc.MeteredPool;
import io.parley.engine.store.jdbc.SqlFailures;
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
            List<String> tables = tables(opened);
            opened.setAutoCommit(false);
            try (Statement statement = opened.createStatement()) {
                for (String table : tables) {
                    // Opening the scan takes the intent lock; fetching would lock rows.
                    statement
                            .executeQuery("SELECT * FROM \"" + schema + "\".\"" + table + "\" WITH RS")
                            .close();
                }
            }
        } catch (SQLException e) {
            drop();
            throw SqlFailures.translate("The guard against Derby's table locks could not be set", e);
        }
    }

    private List<String> tables(Connection opened) throws SQLException {
        List<String> tables = new ArrayList<>();
        try (ResultSet rows = opened.getMetaData().getTables(null, schema, null, new String[] {"TABLE"})) {
            while (rows.next()) {
                if (schema.equals(rows.getString("TABLE_SCHEM"))) {
                    tables.add(rows.getString("TABLE_NAME"));
                }
            }
        }
        return tables;
    }

    @Override
    public synchronized void close() {
        closed = true;
        drop();
    }

    /** Gives up the locks until the next {@link #ensure}. */
    synchronized void drop() {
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
