package io.parley.engine.store.derby;

import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.patterns.OutboxTable;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/**
 * The ids between which the outbox is read: up to where it holds only committed rows, and from where it holds any.
 *
 * <p>Derby cannot skip a row that is not committed, and waiting for it would block the next insert, which queues behind
 * the waiter for a lock on the key before its own. So this notes the last id and who is writing the table, and trusts
 * that id once all those transactions have ended. An insert locks the table before it draws its id.
 *
 * <p>The outbox gets no {@link Compression}, so its index begins with the empty pages of all rows that have passed.
 */
final class DerbyOutboxWindow {
    /** Nothing remembered is trusted for ever, so now and then the outbox is read from its front again. */
    private static final long FLOOR_LIFE_MILLIS = 600_000;

    private long settled;
    private long candidate;
    private Set<String> awaited = Set.of();

    private long floor;
    private long floorEnds;
    private long nextFloor = Long.MIN_VALUE;
    private final Set<String> mayHideRows = new HashSet<>();

    synchronized OutboxTable.Window seenBy(Sql sql, long now) {
        if (now >= floorEnds) {
            floor = Long.MIN_VALUE;
            floorEnds = now + FLOOR_LIFE_MILLIS;
        }
        return new OutboxTable.Window(floor, () -> lastSettledId(sql), id -> emptied(sql, id));
    }

    private synchronized long lastSettledId(Sql sql) {
        long last = sql.first("SELECT MAX(id) FROM parley.outbox WHERE id > ?", Row::number, settled)
                .orElse(0L);
        if (last > settled) {
            Set<String> writers = writers(sql);
            if (Collections.disjoint(awaited, writers)) {
                settled = writers.isEmpty() ? last : candidate;
                candidate = last;
                awaited = writers;
            }
        }
        return settled;
    }

    /** A delete hides its row, and may yet roll back. So a second read must agree, once the first's writers have ended. */
    private synchronized void emptied(Sql sql, long id) {
        nextFloor = Math.min(nextFloor, id);
        if (!mayHideRows.isEmpty()) {
            mayHideRows.retainAll(writers(sql));
        } else if (id > floor) {
            floor = Math.max(floor, nextFloor);
            nextFloor = id;
            mayHideRows.addAll(writers(sql));
        }
    }

    private static Set<String> writers(Sql sql) {
        return Set.copyOf(sql.query("""
                SELECT xid FROM SYSCS_DIAG.LOCK_TABLE
                WHERE tablename = 'OUTBOX' AND type = 'TABLE' AND mode IN ('IX', 'X')""", Row::text));
    }
}
