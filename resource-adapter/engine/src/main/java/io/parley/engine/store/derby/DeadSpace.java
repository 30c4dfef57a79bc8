package io.parley.engine.store.derby;

import io.parley.engine.store.Store;
import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.SqlFailures;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Derby's files keep growing under inserts and deletes, unless deleted rows are purged and indexes are compressed. */
final class DeadSpace {
    private static final int WRITES_PER_LOOK = 1000;
    private static final long LEAST_GROWTH_BYTES = 256 * 1024;
    // Either reads the whole table, so a long one earns a long rest.
    private static final int REST_FACTOR = 50;
    private static final long LONGEST_REST_MILLIS = 600_000;
    private static final String SIZES = """
            SELECT t.tablename, SUM((1 - used.isindex) * used.numallocatedpages * used.pagesize),
                SUM(used.isindex * used.numallocatedpages * used.pagesize), SUM(used.isindex)
            FROM sys.sysschemas s, sys.systables t, TABLE (SYSCS_DIAG.SPACE_TABLE(s.schemaname, t.tablename)) used
            WHERE s.schemaname = ? AND t.schemaid = s.schemaid AND t.tabletype = 'T' GROUP BY t.tablename
            WITH UR""";

    /** The pages that a table uses. */
    record Size(String name, long rowBytes, long indexBytes, int indexes) {}

    private final Compression compression;
    private final AtomicLong writes = new AtomicLong();
    /** Each table's smallest size since its last purge. */
    private final Map<String, Long> smallest = new HashMap<>();

    private long restUntil;

    DeadSpace(Compression compression) {
        this.compression = compression;
    }

    static List<Size> sizes(DirectConnection db) throws SQLException {
        return db.query(
                SIZES, row -> new Size(row.text(), row.number(), row.number(), row.integer()), db.folded(db.schema()));
    }

    void countWrite() {
        writes.incrementAndGet();
    }

    /** Looks at the tables' sizes, if enough has been written, and the last upkeep has had its rest. */
    synchronized void reclaim(Store store) {
        if (writes.get() < WRITES_PER_LOOK || store.clock().millis() < restUntil) {
            return;
        }
        writes.set(0);
        long start = System.nanoTime();
        // Not through the store, whose statements a compression waits for.
        try (Connection connection = store.pool().getConnection()) {
            var db = new DirectConnection(
                    connection, store.dialect(), store.settings().schema());
            List<Size> tables = sizes(db);
            for (Size table : tables) {
                purgeIfGrown(db, table);
            }
            if (!compression.runIfDue(db, tables)) {
                // So that it is tried again, even if nothing more is written.
                writes.addAndGet(WRITES_PER_LOOK);
            }
        } catch (SQLException e) {
            throw SqlFailures.translate("The space of deleted rows could not be reclaimed", e);
        } finally {
            long took = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            restUntil = store.clock().millis() + Math.min(REST_FACTOR * took, LONGEST_REST_MILLIS);
        }
    }

    /** Purges a table that has grown by a fifth since its last purge. That is safe beside traffic. */
    private void purgeIfGrown(DirectConnection db, Size table) throws SQLException {
        long before = Math.min(table.rowBytes, smallest.getOrDefault(table.name, 0L));
        boolean hasGrown = table.rowBytes - before >= Math.max(LEAST_GROWTH_BYTES, before / 5);
        smallest.put(table.name, hasGrown ? table.rowBytes : before);
        if (hasGrown) {
            db.update(
                    "CALL SYSCS_UTIL.SYSCS_INPLACE_COMPRESS_TABLE(?, ?, 1, 0, 0)", db.folded(db.schema()), table.name);
        }
    }
}
