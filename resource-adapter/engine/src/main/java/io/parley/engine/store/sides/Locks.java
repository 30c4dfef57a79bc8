package io.parley.engine.store.sides;

import java.time.Duration;

/**
 * Locks that last until the transaction ends. One that waits throws {@link io.parley.TransientBrokerException} on a
 * deadlock, or when it has waited too long.
 */
public interface Locks {
    /** The longest that a change of definitions holds up all other work while it waits for open transactions. */
    Duration MAX_EXCLUSION_WAIT = Duration.ofSeconds(10);

    /** Why {@link #excludeOthers} refuses a transaction that keeps its snapshot. */
    String NEEDS_READ_COMMITTED =
            "A change of definitions that affects open dialogs needs the isolation level READ COMMITTED, or it"
                    + " would miss some; make it in a transaction of its own";

    /** Keeps {@link #excludeOthers} from starting. Locking a group does this too. */
    void enter();

    /** Waits until no other transaction works on dialogs, and keeps them out. */
    void excludeOthers();

    /** Takes a named lock. These are for a few things per transaction, not for thousands. */
    void lock(String name);

    /** Takes any one of {@code count} locks of this name, if one is free or is held already. */
    boolean tryLockAny(String name, int count);

    default boolean tryLock(String name) {
        return tryLockAny(name, 1);
    }
}
