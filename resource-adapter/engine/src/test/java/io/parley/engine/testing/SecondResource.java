package io.parley.engine.testing;

import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Stands for another database or a JMS broker. It agrees to everything, and remembers how its transaction ended. */
public final class SecondResource implements XAResource {
    private volatile String outcome = "open";

    public void enlistIn(TransactionManager manager) {
        try {
            manager.getTransaction().enlistResource(this);
        } catch (RollbackException | SystemException e) {
            throw new IllegalStateException(e);
        }
    }

    /** "open", "committed" or "rolled back". */
    public String outcome() {
        return outcome;
    }

    @Override
    public int prepare(Xid xid) {
        return XA_OK;
    }

    @Override
    public void commit(Xid xid, boolean onePhase) {
        outcome = "committed";
    }

    @Override
    public void rollback(Xid xid) {
        outcome = "rolled back";
    }

    @Override
    public void start(Xid xid, int flags) {}

    @Override
    public void end(Xid xid, int flags) {}

    @Override
    public void forget(Xid xid) {}

    @Override
    public Xid[] recover(int flags) {
        return new Xid[0];
    }

    @Override
    public boolean isSameRM(XAResource other) {
        return equals(other);
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return true;
    }
}
