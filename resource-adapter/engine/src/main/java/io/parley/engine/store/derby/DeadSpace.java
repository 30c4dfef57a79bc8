package io.parley.engine.store.derby;

import io.parley.engine.store.Store;
import io.parley.engine.store.jdbc.SqlFailures;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Derby's files keep growing under inserts and deletes unless deleted rows are purged, which is safe beside traffic. */
final class DeadSpace {
    private static final int WRITES_PER_LOOK = 1000;
    private static final long LEAST_GROWTH_BYTES = 256 * 1024;
    // A purge reads the whole table, so a long one earns a long rest.
    private static final int REST_FACTOR = 50;
    private static final String SIZES = """
            SELECT t.tablename, used.numallocatedpages * used.pagesize
            FROM sys.sysschemas s, sys.systables t, TABLE (SYSCS_DIAG.SPACE_TABLE(s.schemaname, t.tablename)) used
            WHERE s.schemaname = ? AND t.schemaid = s.schemaid AND t.tabletype = 'T' AND used.isindex = 0
            WITH UR""";

    private final AtomicLong writes = new AtomicLong();
    /** Each table's smallest size since its last purge. */
    private final Map<String, Long> smallest = new HashMap<>();

    private long restUntil = System.nanoTime();

    void countWrite() {
        writes.incrementAndGet();
    }

    /** Purges each table that has grown by a fifth since its last purge. */
    synchronized void purge(Store store) {
        if (writes.get() < WRITES_PER_LOOK || System.nanoTime() - restUntil < 0) {
            return;
        }
        writes.set(0);
        String schema = store.dialect().folded(store.settings().schema());
        try (Connection connection = store.pool().getConnection()) {
            for (var table : sizes(connection, schema).entrySet()) {
                long size = table.getValue();
                long before = Math.min(size, smallest.getOrDefault(table.getKey(), 0L));
                boolean hasGrown = size - before >= Math.max(LEAST_GROWTH_BYTES, before / 5);
                smallest.put(table.getKey(), hasGrown ? size : before);
                if (hasGrown) {
                    purge(connection, schema, table.getKey());
                }
            }
        } catch (SQLException e) {
            throw SqlFailures.translate("Deleted rows could not be purged", e);
        }
    }

    private static Map<String, Long> sizes(Connection connection, String schema) throws SQLException {
        Map<String, Long> sizes = new HashMap<>();
        try (PreparedStatement query = connection.prepareStatement(SIZES)) {
            query.setString(1, schema);
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    sizes.put(rows.getString(1), rows.getLong(2));
                }
            }
        }
        return sizes;
    }

    private void purge(Connection connection, String schema, String table) throws SQLException {
        long start = System.nanoTime();
        try (PreparedStatement purge =
                connection.prepareStatement("CALL SYSCS_UTIL.SYSCS_INPLACE_COMPRESS_TABLE(?, ?, 1, 0, 0)")) {
            purge.setString(1, schema);
            purge.setString(2, table);
            purge.execute();
        } finally {
            long end = System.nanoTime();
            restUntil = end + Math.max(0, restUntil - end) + REST_FACTOR * (end - start);
        }
    }
}
