package io.parley.engine.store.derby;

import io.parley.engine.store.SqlFailures;
import io.parley.engine.store.Store;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Derby's files keep growing under inserts and deletes unless deleted rows are purged, which is safe beside traffic. */
final class DeadSpace {
    private static final String DELETE = "DELETE FROM parley.";
    private static final int DELETES_PER_PURGE = 1000;
    // A purge reads the whole table, so a long one earns a long rest.
    private static final int REST_FACTOR = 50;

    private final Map<String, AtomicLong> deletes = new ConcurrentHashMap<>();
    private volatile long restUntil = System.nanoTime();

    void count(String sql) {
        if (sql.startsWith(DELETE)) {
            deletes.computeIfAbsent(sql, any -> new AtomicLong()).incrementAndGet();
        }
    }

    /** Purges the table that needs it most, if any does. */
    void purgeOne(Store store) {
        long start = System.nanoTime();
        var most = deletes.entrySet().stream()
                .max(Comparator.comparingLong(entry -> entry.getValue().get()))
                .filter(entry -> entry.getValue().get() >= DELETES_PER_PURGE);
        if (start - restUntil < 0 || most.isEmpty()) {
            return;
        }
        most.get().getValue().set(0);
        String table = most.get().getKey().substring(DELETE.length()).replaceFirst("(?s)\\W.*", "");
        try (Connection connection = store.pool().getConnection();
                PreparedStatement purge =
                        connection.prepareStatement("CALL SYSCS_UTIL.SYSCS_INPLACE_COMPRESS_TABLE(?, ?, 1, 0, 0)")) {
            purge.setString(1, store.dialect().folded(store.settings().schema()));
            purge.setString(2, store.dialect().folded(table));
            purge.execute();
        } catch (SQLException e) {
            throw SqlFailures.translate("Table " + table + " could not be purged", e);
        } finally {
            long end = System.nanoTime();
            restUntil = end + REST_FACTOR * (end - start);
        }
    }
}
