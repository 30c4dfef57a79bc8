package io.parley.engine.store.postgres;

import io.parley.engine.store.Store;
import java.util.concurrent.atomic.LongAdder;

/**
 * Autovacuum comes once a minute at best, and files keep the size that they reach until then. So a busy broker vacuums
 * the tables that messages pass through. For a role that does not own them, PostgreSQL skips them with a warning.
 */
final class Vacuum {

    private static final String STATEMENT = "VACUUM (SKIP_LOCKED, INDEX_CLEANUP ON, PARALLEL 0) parley.message,"
            + " parley.side, parley.side_signal, parley.conversation_group, parley.failure";
    private static final int MESSAGES_PER_VACUUM = 1000;

    // A vacuum reads the tables' indexes whole, so a long one earns a long rest.
    private static final int REST_FACTOR = 30;

    /** After so many messages the files matter more than the time, and the rest is cut short. */
    private static final int MANY_MESSAGES = 20_000;

    private static final int SHORT_REST_FACTOR = 2;

    private final LongAdder deleted = new LongAdder();
    private long lastEnd = System.nanoTime();
    private long lastNanos;

    void count(int messages) {
        deleted.add(messages);
    }

    /** Call outside a transaction. */
    synchronized void runIfDue(Store store) {
        long start = System.nanoTime();
        long messages = deleted.sum();
        long rest = lastNanos * (messages < MANY_MESSAGES ? REST_FACTOR : SHORT_REST_FACTOR);
        if (messages < MESSAGES_PER_VACUUM || start - lastEnd < rest) {
            return;
        }
        deleted.reset();
        try {
            store.directly("The tables of messages could not be vacuumed", db -> db.execute(store.inSchema(STATEMENT)));
        } finally {
            lastEnd = System.nanoTime();
            lastNanos = lastEnd - start;
        }
    }
}
