package io.parley.engine.store.derby;

import io.parley.engine.model.BackOff;
import io.parley.engine.model.Log;
import io.parley.engine.store.Store;
import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.Row;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Derby frees an index's empty pages only if it can lock the whole table at that moment, which traffic and the
 * {@link EscalationGuard} prevent. So an index on a time or a count keeps a page for every few dozen rows that have
 * passed, and each read from its front walks them all. Only compressing the table frees them, while the broker pauses.
 */
final class Compression {
    private static final long LEAST_WASTE_BYTES = 2L << 20;

    /** Enough for a usual entry of an index whose pages are half full. */
    private static final long BYTES_PER_ENTRY = 128;

    /** Applications write this table themselves, and their statements cannot be paused. */
    private static final String OUTBOX = "OUTBOX";

    /** How long new transactions are held up for the open ones to end. */
    private static final BackOff PATIENCE = new BackOff(Duration.ofMillis(250), Duration.ofSeconds(8));

    private static final int FAILURES_WORTH_A_WARNING = 10;
    private static final long MILLIS_WORTH_A_WARNING = 2000;

    /**
     * The tables that applications are reading, perhaps through the views. Derby does not say a lock's schema. Another
     * broker's guard is known by its lock on a table that nobody uses.
     */
    private static final String BEING_READ = """
            SELECT l.tablename FROM SYSCS_DIAG.LOCK_TABLE l WHERE l.type = 'TABLE' AND l.mode IN ('IS', 'S')
            AND l.xid NOT IN (SELECT g.xid FROM SYSCS_DIAG.LOCK_TABLE g WHERE g.tablename = 'SCHEMA_VERSION')""";

    private final Store store;
    private final LockTable locks;
    private final EscalationGuard guard;

    /** Compressing has every statement compiled anew, and deadlocks with one that is being compiled meanwhile. */
    private final ReadWriteLock statements = new ReentrantReadWriteLock();

    private final Map<String, Long> indexBytesAfter = new HashMap<>();
    private int failures;

    Compression(Store store, LockTable locks, EscalationGuard guard) {
        this.store = store;
        this.locks = locks;
        this.guard = guard;
    }

    /** What each of the broker's statements holds while it runs. */
    Lock statementLock() {
        return statements.readLock();
    }

    /** Compresses those of the tables that need it. Returns false if open transactions have kept it from any. */
    boolean runIfDue(DirectConnection db, List<DeadSpace.Size> tables) throws SQLException {
        List<String> due = new ArrayList<>();
        for (DeadSpace.Size table : tables) {
            if (!table.name().equals(OUTBOX) && isMostlyWaste(db, table)) {
                due.add(table.name());
            }
        }
        List<String> compressed = due.isEmpty() ? due : compressInPause(db, due);
        if (!compressed.isEmpty()) {
            DeadSpace.sizes(db).stream()
                    .filter(size -> compressed.contains(size.name()))
                    .forEach(size -> indexBytesAfter.put(size.name(), size.indexBytes()));
        }
        boolean done = compressed.equals(due);
        failures = done ? 0 : failures + 1;
        if (failures == FAILURES_WORTH_A_WARNING) {
            Log.COMPRESSION_HELD_UP.log(due);
        }
        return done;
    }

    /** All rows are copied, so a larger table must have more waste. */
    private boolean isMostlyWaste(DirectConnection db, DeadSpace.Size table) throws SQLException {
        long mostInUse = table.indexBytes() - Math.max(LEAST_WASTE_BYTES, table.rowBytes() / 4);
        if (mostInUse < indexBytesAfter.getOrDefault(table.name(), 0L)) {
            return false;
        }
        String count = "SELECT COUNT(*) FROM parley." + table.name().toLowerCase(Locale.ROOT)
                + " --DERBY-PROPERTIES index=NULL\nWITH UR";
        return mostInUse >= db.query(count, Row::number).get(0) * table.indexes() * BYTES_PER_ENTRY;
    }

    /** Returns those that it has compressed. */
    private List<String> compressInPause(DirectConnection db, List<String> tables) throws SQLException {
        long patience = PATIENCE.millis(failures);
        // A transaction that has been open for so long is unlikely to end in time.
        if (!store.holders().since(store.clock().millis() - patience).isEmpty()) {
            return List.of();
        }
        long start = System.nanoTime();
        try {
            if (!locks.pause(Duration.ofMillis(patience))
                    || !statements.writeLock().tryLock(PATIENCE.first().toMillis(), TimeUnit.MILLISECONDS)) {
                return List.of();
            }
            DirectConnection.Cleanup unlock = statements.writeLock()::unlock;
            try (unlock) {
                return locks.hasWriters() ? List.of() : guard.liftAllBut(OUTBOX, () -> compress(db, tables));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of();
        } finally {
            locks.resume();
            long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            if (millis >= MILLIS_WORTH_A_WARNING) {
                Log.PAUSED_TO_COMPRESS.log(millis, tables);
            }
        }
    }

    private static List<String> compress(DirectConnection db, List<String> tables) throws SQLException {
        List<String> unused = new ArrayList<>(tables);
        unused.removeAll(db.query(BEING_READ, row -> String.valueOf(row.textOrNull())));
        for (String table : unused) {
            db.update("CALL SYSCS_UTIL.SYSCS_COMPRESS_TABLE(?, ?, 1)", db.folded(db.schema()), table);
        }
        return unused;
    }
}
