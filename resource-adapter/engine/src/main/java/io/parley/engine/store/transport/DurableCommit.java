package io.parley.engine.store.transport;

import io.parley.engine.store.Database;
import io.parley.engine.store.StoreTransaction;
import java.util.UUID;

/**
 * Keeps a transaction from returning until all that it wrote, and all that it read, would survive a crash. A broker must
 * tell another nothing that its own database could still lose. Derby commits no other way.
 */
public final class DurableCommit {
    private boolean required;

    private DurableCommit() {}

    /** Call with the handle of a row in {@code remote_dialog}, whose lane the transaction has locked. */
    public static void require(StoreTransaction transaction, Database database, UUID handle) {
        DurableCommit commit = transaction.attachment(DurableCommit.class, DurableCommit::new);
        if (database == Database.POSTGRES && !commit.required) {
            commit.required = true;
            transaction.sql().write("""
                    SELECT set_config('synchronous_commit', 'on', true)
                    WHERE current_setting('synchronous_commit') <> 'remote_apply'""");
            // Only a transaction that has written waits for the log, and it waits for all earlier commits too.
            transaction.sql().write("UPDATE parley.remote_dialog SET review_at = review_at WHERE handle = ?", handle);
        }
    }
}
