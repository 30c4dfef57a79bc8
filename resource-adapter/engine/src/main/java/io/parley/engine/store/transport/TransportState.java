package io.parley.engine.store.transport;

import io.parley.engine.store.Database;
import io.parley.engine.store.Row;
import io.parley.engine.store.StoreTransaction;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;

/** The one row that says where this database belongs, and which of its servers sends. */
public record TransportState(StoreTransaction transaction, Database database) {
    private static final String LOCK = "transport state";
    private static final String DERBY_PREFIX = "jdbc:derby:";
    private static final String UNKNOWN_CLUSTER = "unknown";

    /** Where the database was when it was last known not to be a copy. If it has no such record, it is given one. */
    public String home() {
        transaction.locks().lock(LOCK);
        return transaction
                .sql()
                .first("SELECT location FROM parley.transport_state WHERE location IS NOT NULL", Row::text)
                .orElseGet(this::settleHere);
    }

    /** Records that the database belongs where it is now. */
    public String settleHere() {
        transaction.locks().lock(LOCK);
        String here = location();
        transaction.sql().update("UPDATE parley.transport_state SET location = ? WHERE id = 1", here);
        return here;
    }

    /** What a dump and restore, or a copy to another place, changes. */
    public String location() {
        if (database == Database.DERBY) {
            return "Derby at "
                    + transaction
                            .sql()
                            .onConnection(connection ->
                                    folder(connection.getMetaData().getURL()));
        }
        // Some hosted services keep the cluster's identifier from ordinary users.
        boolean identified = transaction
                .sql()
                .first("SELECT has_function_privilege('pg_control_system()', 'EXECUTE')", Row::flag)
                .orElseThrow();
        String cluster = identified
                ? transaction
                        .sql()
                        .first("SELECT system_identifier::text FROM pg_control_system()", Row::text)
                        .orElseThrow()
                : UNKNOWN_CLUSTER;
        return "PostgreSQL cluster " + cluster
                + transaction.sql().first("""
                SELECT ', database ' || d.oid || ', table ' || s.tableoid
                FROM pg_database d, parley.transport_state s WHERE d.datname = current_database()""", Row::text).orElseThrow();
    }

    /** Whether two {@linkplain #location locations} agree in all that is known of both. */
    public static boolean isSamePlace(String one, String other) {
        return one.equals(other) || withoutCluster(one).equals(other) || one.equals(withoutCluster(other));
    }

    /** As a user sees it who may not read the cluster's identifier. */
    private static String withoutCluster(String location) {
        return location.replaceFirst("^(PostgreSQL cluster )-?\\d+", "$1" + UNKNOWN_CLUSTER);
    }

    /**
     * For a transaction that is the transport's own. Its tables go from empty to large in seconds, and PostgreSQL would
     * keep plans that it made while they were empty.
     */
    public void pinPlansToIndexes() {
        if (database == Database.POSTGRES) {
            transaction.sql().write("""
                    SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                           set_config('enable_sort', 'off', true), set_config('jit', 'off', true)""");
        }
    }

    /** Takes or renews the turn at sending, unless another server's has yet to run out. */
    public boolean claimSending(UUID server, long now, long until) {
        transaction.locks().lock(LOCK);
        return transaction
                        .sql()
                        .update(
                                "UPDATE parley.transport_state SET sender = ?, sender_until = ? WHERE id = 1 AND (sender = ? OR sender_until <= ?)",
                                server,
                                until,
                                server,
                                now)
                > 0;
    }

    public void endSending(UUID server) {
        transaction.locks().lock(LOCK);
        transaction
                .sql()
                .update("UPDATE parley.transport_state SET sender_until = 0 WHERE id = 1 AND sender = ?", server);
    }

    private static String folder(String url) {
        String name = url.substring(DERBY_PREFIX.length()).replaceFirst("^directory:", "");
        if (name.startsWith("memory:")) {
            return name;
        }
        File folder = Path.of(System.getProperty("derby.system.home", ""))
                .resolve(name)
                .toFile();
        try {
            return folder.getCanonicalPath();
        } catch (IOException e) {
            return folder.getAbsolutePath();
        }
    }
}
