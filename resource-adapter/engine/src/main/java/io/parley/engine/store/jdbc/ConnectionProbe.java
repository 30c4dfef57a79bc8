package io.parley.engine.store.jdbc;

import io.parley.engine.store.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Finds out, after a failure, what has become of a transaction's connection. */
public final class ConnectionProbe {
    private static final int ANSWER_SECONDS = 30;

    private final Store store;
    private boolean borrowed;

    /** Null where the pool shows only its own handle, which says nothing once it has been given back. */
    private @Nullable Connection driversConnection;

    ConnectionProbe(Store store) {
        this.store = store;
    }

    /** The transaction has borrowed its connection. */
    void note(Connection handle) throws SQLException {
        if (!borrowed) {
            Connection inner = handle.getMetaData().getConnection().unwrap(Connection.class);
            driversConnection = inner.equals(handle) ? null : inner;
            borrowed = true;
        }
    }

    /**
     * Whether the connection is gone.
     *
     * @param ask whether to ask the database too, since a driver may not close a connection whose session was ended
     */
    public boolean isLost(boolean ask) {
        return (ask || driversConnection != null)
                && fails(connection -> !connection.isClosed() && (!ask || connection.isValid(ANSWER_SECONDS)));
    }

    /** Whether the connection can run no statement. */
    public boolean isAborted() {
        String query = store.inSchema(store.dialect().withoutWaiting("SELECT version FROM parley.schema_version"));
        return fails(connection -> {
            try (Statement statement = connection.createStatement()) {
                return statement.execute(query);
            }
        });
    }

    // Some pools refuse everything once the transaction is marked for rollback, so the driver is asked if it can be.
    private boolean fails(Statements.ConnectionUse<Boolean> test) {
        try {
            if (driversConnection != null) {
                return !test.apply(driversConnection);
            }
            if (!borrowed) {
                return false;
            }
            Connection handle = store.pool().getConnection();
            DirectConnection.Cleanup giveBack = () -> store.host().release(handle);
            try (giveBack) {
                return !test.apply(handle);
            }
        } catch (SQLException e) {
            return true;
        }
    }
}
