package io.parley.engine.store.derby;

import io.parley.engine.model.BackOff;
import io.parley.engine.store.jdbc.DirectConnection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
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

    /** All rows are copied, which takes a few seconds for a table of this size. */
    private static final long LARGEST_TABLE_BYTES = 64L << 20;

    /** Applications write this table themselves, and their statements cannot be paused. */
    private static final String OUTBOX = "OUTBOX";

    /** How long new transactions are held up for the open ones to end. */
    private static final BackOff PATIENCE = new BackOff(Duration.ofMillis(250), Duration.ofSeconds(2));

    private static final String LOCKS = "SELECT 1 FROM SYSCS_DIAG.LOCK_TABLE WHERE tablename = ?";

    private final LockTable locks;
    private final EscalationGuard guard;

    /** Compressing has every statement compiled anew, and deadlocks with one that is being compiled meanwhile. */
    private final ReadWriteLock statements = new ReentrantReadWriteLock();

    private final Map<String, Long> indexBytesAfter = new HashMap<>();
    private int failedPauses;

    Compression(LockTable locks, EscalationGuard guard) {
        this.locks = locks;
        this.guard = guard;
    }

    /** What each of the broker's statements holds while it runs. */
    Lock statementLock() {
        return statements.readLock();
    }

    /** Whether the table's indexes have grown by more than its rows take. */
    boolean isDue(DeadSpace.Size table) {
        long waste = table.indexBytes() - indexBytesAfter.getOrDefault(table.name(), 0L);
        return waste >= Math.max(LEAST_WASTE_BYTES, table.rowBytes())
                && table.rowBytes() <= LARGEST_TABLE_BYTES
                && !table.name().equals(OUTBOX);
    }

    /** Returns false, and has done nothing, if a transaction that works on dialogs or uses the table stays open. */
    boolean attempt(DirectConnection db, String table, Duration lockWait) throws SQLException {
        // Those who wait for the pause to end must not run out of time.
        long millis = Math.min(PATIENCE.millis(failedPauses++), lockWait.toMillis() / 4);
        var owner = new LockTable.Owner();
        try {
            if (locks.excludeOthers(owner, Duration.ofMillis(millis)) != LockTable.Result.GRANTED
                    || !statements.writeLock().tryLock(millis, TimeUnit.MILLISECONDS)) {
                return false;
            }
            DirectConnection.Cleanup resume = statements.writeLock()::unlock;
            try (resume) {
                return guard.liftFor(() -> compress(db, table));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            locks.releaseAll(owner);
        }
    }

    private boolean compress(DirectConnection db, String table) throws SQLException {
        boolean unused = !db.exists(LOCKS, table);
        if (unused) {
            db.update("CALL SYSCS_UTIL.SYSCS_COMPRESS_TABLE(?, ?, 1)", db.folded(db.schema()), table);
            DeadSpace.sizes(db).stream()
                    .filter(size -> size.name().equals(table))
                    .forEach(size -> indexBytesAfter.put(table, size.indexBytes()));
            failedPauses = 0;
        }
        return unused;
    }
}
