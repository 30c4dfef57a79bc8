package io.parley.engine.store;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import java.util.List;

/** The transaction manager, without its checked exceptions. */
public final class Transactions {
    private final TransactionManager manager;

    Transactions(TransactionManager manager) {
        this.manager = manager;
    }

    /** One of {@link Status}. */
    public int status() {
        try {
            return manager.getStatus();
        } catch (SystemException e) {
            throw new BrokerException("The transaction manager failed: " + e, e);
        }
    }

    public boolean isActive() {
        return status() == Status.STATUS_ACTIVE;
    }

    /** Whether the thread's transaction has been rolled back under it, as at a time-out. */
    public boolean isRolledBack() {
        int status = status();
        return status == Status.STATUS_ROLLEDBACK || status == Status.STATUS_ROLLING_BACK;
    }

    public boolean exists() {
        return status() != Status.STATUS_NO_TRANSACTION;
    }

    /** Begins a transaction. A time-out of 0 stands for that of the thread or the manager. */
    public void begin(int timeoutSeconds) {
        try {
            if (timeoutSeconds > 0) {
                manager.setTransactionTimeout(timeoutSeconds);
            }
            try {
                manager.begin();
            } finally {
                if (timeoutSeconds > 0) {
                    manager.setTransactionTimeout(0);
                }
            }
        } catch (NotSupportedException | SystemException e) {
            throw new TransientBrokerException(0, "A transaction could not be started: " + e, e);
        }
    }

    public void commit() {
        try {
            manager.commit();
        } catch (RollbackException | HeuristicMixedException | HeuristicRollbackException | SystemException e) {
            List<Throwable> causes = SqlFailures.causes(e);
            String message =
                    SqlFailures.explained("The commit failed: " + causes.get(Math.min(1, causes.size() - 1)), e);
            throw SqlFailures.isTransient(e)
                    ? new TransientBrokerException(0, message, e)
                    : new BrokerException(message, e);
        }
    }

    /** Leaves the thread without a transaction. A failure to do so is added to the one that called for it. */
    public void rollBack(Throwable reason) {
        try {
            if (exists()) {
                manager.rollback();
            }
        } catch (SystemException | RuntimeException e) {
            reason.addSuppressed(e);
        }
    }

    public void markForRollback() {
        try {
            if (isActive()) {
                manager.setRollbackOnly();
            }
        } catch (SystemException | IllegalStateException e) {
            // It can have timed out since the check, which does as well.
            if (isActive()) {
                throw new BrokerException("The transaction could not be marked for rollback: " + e, e);
            }
        }
    }
}
