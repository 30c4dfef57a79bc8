package io.parley.engine.dialog;

import io.parley.AuditEntry;
import io.parley.engine.model.Failure;
import io.parley.engine.model.Log;
import io.parley.engine.model.Payload;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records who has done what to the broker, in the action's own transaction, and logs it once that commits. */
public final class AuditTrail {
    private static final int PAGE = 200;
    private static final ThreadLocal<@Nullable Actor> NAMED = new ThreadLocal<>();

    /**
     * Who is acting.
     *
     * @param address where they are; empty if that is this process
     */
    public record Actor(String user, String address) {
        @Override
        public String toString() {
            return address.isEmpty() ? user : user + " at " + address;
        }
    }

    private final Dialogs dialogs;

    AuditTrail(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** For a front end that knows its user: records under that name what this thread does meanwhile. */
    public <T> T onBehalfOf(Actor actor, Supplier<T> work) {
        NAMED.set(actor);
        try {
            return work.get();
        } finally {
            NAMED.remove();
        }
    }

    /** Records an action that is done within this operation. Its words must quote no message. */
    public void record(Operation op, String action, long affected) {
        entry(action).insertFinished(op, affected, false);
    }

    /** The same for the correction of a body. Returns the id to keep the original under. */
    public UUID recordCorrection(Operation op, String action) {
        Entry entry = entry(action);
        entry.insertFinished(op, 1, true);
        return entry.id;
    }

    /** The entry of an action that takes several transactions. Nothing is written yet. */
    public Entry entry(String action) {
        return new Entry(
                Optional.ofNullable(NAMED.get())
                        .orElseGet(() -> new Actor(dialogs.permits().callerName(), "")),
                action);
    }

    /** Deletes some of the entries that are older than the retention. Returns whether there may be more. */
    public boolean deleteOld() {
        return dialogs.call(op -> {
            long until = op.now() - dialogs.store().settings().auditRetention().toMillis();
            List<UUID> old = op.storage().audit().startedUntil(until, PAGE);
            for (UUID id : old) {
                if (op.storage().audit().delete(id)) {
                    deleteOriginal(op, id);
                }
            }
            return old.size() == PAGE;
        });
    }

    private static void deleteOriginal(Operation op, UUID id) {
        var originals = op.storage().originals();
        var original = originals.find(id).orElse(null);
        if (original != null && originals.delete(id)) {
            Payload payload = original.envelope().payload();
            Bodies.release(op, payload);
            Bodies.release(op, payload.withBody(original.corrected()));
        }
    }

    /** One action's record. It is written first, so that an action which is cut short has a true one too. */
    public final class Entry {
        private final UUID id = UUID.randomUUID();
        private final long startedAt = dialogs.store().clock().millis();
        private final Actor actor;
        private final String action;

        private Entry(Actor actor, String action) {
            this.actor = actor;
            this.action = action;
        }

        public Entry begin() {
            dialogs.run(op -> insert(op, 0, false, false));
            return this;
        }

        /** Counts those of a batch, in its transaction. */
        public void add(Operation op, long affected) {
            op.storage().audit().add(id, affected);
        }

        /** Marks it as finished, and logs it with the count of all batches. */
        public void finish(long affected) {
            dialogs.run(op -> {
                if (op.storage().audit().finish(id)) {
                    log(op, affected);
                } else {
                    // A script has rolled back the transaction that it began in.
                    insertFinished(op, affected, false);
                }
            });
        }

        private void insertFinished(Operation op, long affected, boolean keptOriginal) {
            insert(op, affected, true, keptOriginal);
            log(op, affected);
        }

        private void insert(Operation op, long affected, boolean finished, boolean keptOriginal) {
            op.storage()
                    .audit()
                    .insert(new AuditEntry(
                            id,
                            Instant.ofEpochMilli(startedAt),
                            storable(actor.user),
                            actor.address,
                            storable(action),
                            affected,
                            finished,
                            keptOriginal));
        }

        private String storable(String text) {
            return dialogs.store().storesAllOfUnicode() ? text : Failure.escaped(text);
        }

        private void log(Operation op, long affected) {
            String count = affected == 0 ? "" : "; " + affected + " affected";
            op.transaction().completionActions().onCommit(() -> Log.ACTION_DONE.log(actor, action + count));
        }
    }
}
