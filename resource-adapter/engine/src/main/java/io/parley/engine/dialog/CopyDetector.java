package io.parley.engine.dialog;

import io.parley.engine.model.Log;
import io.parley.engine.model.Reason;
import io.parley.engine.store.Store;
import io.parley.engine.store.StoreTransaction;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Tells a copy of a database from the original, as far as that can be done. Both have the same broker id and messages,
 * so a copy is held: it activates nothing and talks to no other broker, until an operator says which broker it is.
 */
public final class CopyDetector {
    /** What an operator can do about a hold. */
    public static final String REMEDY =
            "Run ALTER DATABASE CURRENT SET ENABLE_BROKER if it takes the original's place with nothing lost,"
                    + " SET ERROR_BROKER_CONVERSATIONS if it is an earlier state of it, or SET NEW_BROKER if it is a copy.";

    /** The database is not where it was last known to be the original. */
    public record Hold(String home, String here) {
        public String problem() {
            return "The database has been copied, moved or restored (from " + home + " to " + here
                    + "), so its activation and remote traffic are held.";
        }

        public Reason reason() {
            return new Reason(9772, problem() + " " + REMEDY);
        }
    }

    private final Store store;
    private final AtomicReference<@Nullable Hold> hold = new AtomicReference<>();

    CopyDetector(Store store) {
        this.store = store;
    }

    /** What the last look found. It runs no SQL. */
    public Optional<Hold> hold() {
        return Optional.ofNullable(hold.get());
    }

    /** Compares the database's place with the recorded one. A broker does so before anything else, and at each poll. */
    public void look() {
        Hold before = hold.get();
        Hold found = store.inTransaction(this::compare).orElse(null);
        // An operator's word that has committed meanwhile is newer than this look.
        if (!Objects.equals(found, before) && hold.compareAndSet(before, found)) {
            if (found != null) {
                Log.DATABASE_COPIED.log(found.reason());
            }
            store.wakeups().definitionsChanged();
        }
    }

    /** An operator has said which broker this is. */
    public void accept(Operation op) {
        op.storage().transportState().settleHere();
        op.transaction().completionActions().afterRelease(() -> {
            if (hold.getAndSet(null) != null) {
                store.wakeups().definitionsChanged();
            }
        });
    }

    private Optional<Hold> compare(StoreTransaction transaction) {
        var state = transaction.storage().transportState();
        var found = new Hold(state.home(), state.location());
        return state.isSamePlace(found.home, found.here) ? Optional.empty() : Optional.of(found);
    }
}
