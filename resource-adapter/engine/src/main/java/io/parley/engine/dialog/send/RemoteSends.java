package io.parley.engine.dialog.send;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.UncommittedRows;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Tells the transport what has been put in the transmission queue, and keeps from it what has not been committed. */
public final class RemoteSends {
    private final UncommittedRows<StoredSide> senders = new UncommittedRows<>(new Object());
    private volatile Consumer<StoredSide> listener = side -> {};

    /** The sides on which one transaction has sent. */
    private static final class Sent {
        final Map<UUID, StoredSide> sides = new ConcurrentHashMap<>();
    }

    /** The listener gets each side that has sent, once that has committed, and must return quickly. */
    public void listen(Consumer<StoredSide> changed) {
        listener = changed;
    }

    /** Reads a side without its lock. All messages below its send counter are committed, even on Derby. */
    public Optional<StoredSide> committed(Operation op, UUID handle) {
        return senders.read(op.transaction(), handle, () -> op.sides().find(handle));
    }

    /** Call before the messages are written. */
    void sending(Operation op, StoredSide before) {
        StoreTransaction transaction = op.transaction();
        Sent sent = transaction.attachment(Sent.class, Sent::new);
        if (sent.sides.isEmpty()) {
            transaction.completionActions().onCommit(() -> senders.forget(transaction));
            transaction.completionActions().onRollback(() -> senders.forget(transaction));
            transaction
                    .completionActions()
                    .afterRelease(() -> sent.sides.values().forEach(listener));
        }
        sent.sides.put(before.handle(), before);
        senders.note(transaction, before.handle(), Optional.of(before));
        if (transaction.isOver()) {
            senders.forget(transaction);
        }
    }
}
