package io.parley.engine.store.derby;

import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.Collections;
import java.util.Set;

/**
 * The id up to which the outbox holds only committed rows.
 *
 * <p>Derby cannot skip a row that is not committed, and waiting for it would block the next insert, which queues behind
 * the waiter for a lock on the key before its own. So this notes the last id and who is writing the table, and trusts
 * that id once all those transactions have ended. An insert locks the table before it draws its id.
 */
final class DerbyOutboxHorizon {
    private long settled;
    private long candidate;
    private Set<String> awaited = Set.of();

    synchronized long lastSettledId(Sql sql) {
        long last = sql.first("SELECT MAX(id) FROM parley.outbox", Row::number).orElse(0L);
        if (last > settled) {
            Set<String> writers = Set.copyOf(sql.query("""
                    SELECT xid FROM SYSCS_DIAG.LOCK_TABLE
                    WHERE tablename = 'OUTBOX' AND type = 'TABLE' AND mode IN ('IX', 'X')""", Row::text));
            if (Collections.disjoint(awaited, writers)) {
                settled = writers.isEmpty() ? last : candidate;
                candidate = last;
                awaited = writers;
            }
        }
        return settled;
    }
}
