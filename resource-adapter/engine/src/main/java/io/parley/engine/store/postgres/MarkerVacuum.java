package io.parley.engine.store.postgres;

import io.parley.engine.store.SqlFailures;
import io.parley.engine.store.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Every claim passes over the dead markers at its queue's front, and autovacuum comes once a minute at best. So a busy
 * broker vacuums that small table itself. For a role that does not own the table, PostgreSQL skips it with a warning.
 */
final class MarkerVacuum {
    private static final int CLAIMS_PER_VACUUM = 1000;
    // A vacuum reads the table's indexes whole, so a long one earns a long rest.
    private static final int REST_FACTOR = 50;

    private long claimsThen;
    private long restUntil = System.nanoTime();

    /** Call outside a transaction. */
    synchronized void runIfDue(Store store, long claims) {
        long start = System.nanoTime();
        if (claims - claimsThen < CLAIMS_PER_VACUUM || start - restUntil < 0) {
            return;
        }
        claimsThen = claims;
        try (Connection connection = store.platform().dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(store.inSchema("VACUUM (SKIP_LOCKED, INDEX_CLEANUP ON, PARALLEL 0) parley.marker"));
        } catch (SQLException e) {
            throw SqlFailures.translate("The table of markers could not be vacuumed", e);
        } finally {
            long end = System.nanoTime();
            restUntil = end + REST_FACTOR * (end - start);
        }
    }
}
