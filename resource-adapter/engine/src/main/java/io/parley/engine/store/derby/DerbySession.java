package io.parley.engine.store.derby;

import io.parley.engine.store.BackendSession;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Statements;
import java.sql.Connection;
import java.time.Duration;
import java.util.OptionalLong;

/** One transaction on Derby. */
final class DerbySession implements BackendSession {
    private final DerbyMemory shared;
    private final StoreTransaction transaction;
    private final DeadSpace deadSpace;
    private final DerbyLocks locks;
    private final RollbackWitness witness;

    DerbySession(DerbyMemory shared, StoreTransaction transaction, DeadSpace deadSpace, Duration lockWait) {
        this.shared = shared;
        this.transaction = transaction;
        this.deadSpace = deadSpace;
        this.locks = new DerbyLocks(shared.locks, transaction, lockWait);
        this.witness = new RollbackWitness(transaction, new WriteStamp(shared, transaction));
    }

    @Override
    public Parts parts() {
        var sides = new DerbySides(shared, transaction, locks, witness);
        var messages = new DerbyMessageRows(shared, transaction, locks, sides);
        return new Parts(locks, sides, messages, new DerbyLeases(transaction.sql(), sides, messages));
    }

    @Override
    public OptionalLong catalogVersion() {
        return OptionalLong.empty();
    }

    @Override
    public boolean isReadCommitted() {
        return transaction.sql().onConnection(Connection::getTransactionIsolation)
                <= Connection.TRANSACTION_READ_COMMITTED;
    }

    /** Derby keeps no older versions of a row, at any level. */
    @Override
    public boolean keepsSnapshot() {
        return false;
    }

    @Override
    public void beginOperation() {}

    @Override
    public void endOperation() {
        witness.endOperation();
    }

    @Override
    public void writing() {
        deadSpace.countWrite();
        if (!witness.isUsed()) {
            locks.noteWriter();
        }
        witness.writing();
    }

    @Override
    public void verify() {
        witness.verify();
    }

    @Override
    public void seal() {
        locks.seal();
    }

    @Override
    public boolean needsOutcome() {
        return witness.isUsed();
    }

    @Override
    public boolean readOutcome(Statements later) {
        return witness.wasCommitted(later);
    }

    @Override
    public void release(boolean committed) {
        synchronized (shared.mutex) {
            shared.appends.finish(transaction);
            if (!committed && witness.isUsed()) {
                shared.rollbacks.incrementAndGet();
            }
            shared.sides.finish(transaction, committed);
            shared.signals.finish(transaction, committed);
            witness.release();
            locks.releaseAll();
        }
    }
}
