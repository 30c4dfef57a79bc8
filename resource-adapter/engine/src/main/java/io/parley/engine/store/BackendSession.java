package io.parley.engine.store;

import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.messages.LeaseRows;
import io.parley.engine.store.messages.MessageRows;
import io.parley.engine.store.sides.Locks;
import io.parley.engine.store.sides.Sides;
import java.util.OptionalLong;

/** A backend's part in one transaction. */
public interface BackendSession {
    /** The ways in which it locks and stores. */
    record Parts(Locks locks, Sides sides, MessageRows messages, LeaseRows leases) {}

    /** Called once, when the session has been opened. */
    Parts parts();

    /** The stored catalog's version; empty where only this engine can change it. */
    OptionalLong catalogVersion();

    /** False if the transaction may have got this far with a snapshot that shows the definitions as they once were. */
    default boolean isReadCommitted() {
        return true;
    }

    /** Whether its reads may miss what others have committed since it began. This may cost a statement. */
    default boolean keepsSnapshot() {
        return !isReadCommitted();
    }

    /** A call of the broker begins. What earlier ones read may no longer hold. */
    void beginOperation();

    /** That call ends, in a transaction that can still commit. What it writes now goes with its other writes. */
    default void endOperation() {}

    /** A statement is about to write. */
    void writing();

    /** Throws if the database has undone work that the transaction manager believes in. */
    void verify();

    /** The transaction is over, so it may take no more locks. Called on any thread, where SQL does not work. */
    default void seal() {}

    /** Whether this JVM must know the true outcome of a commit that threw. */
    default boolean needsOutcome() {
        return false;
    }

    /** Reads that outcome, in a later transaction. */
    default boolean readOutcome(Statements later) {
        return false;
    }

    /** Publishes what was committed, and gives up the locks. */
    default void release(boolean committed) {}
}
