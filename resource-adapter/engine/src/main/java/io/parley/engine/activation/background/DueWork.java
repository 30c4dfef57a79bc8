package io.parley.engine.activation.background;

import io.parley.BrokerException;
import io.parley.engine.store.PendingWork;
import io.parley.engine.store.Store;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** The work that one round of the housekeeper has. The first chore that wants to know asks the store. */
final class DueWork {
    private final Store store;
    private final AtomicBoolean asked = new AtomicBoolean();

    /** Everything until the store has answered, so that a question that hangs holds up one chore only. */
    private volatile Set<PendingWork> pending = EnumSet.allOf(PendingWork.class);

    DueWork(Store store) {
        this.store = store;
    }

    boolean includes(PendingWork work) {
        if (!asked.getAndSet(true)) {
            try {
                pending = store.pendingWork();
            } catch (BrokerException e) {
                // Each chore looks for itself, and so those that the failure concerns report it.
            }
        }
        return pending.contains(work);
    }
}
