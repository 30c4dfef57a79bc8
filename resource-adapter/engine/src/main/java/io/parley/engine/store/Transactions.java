package io.parley.engine.store;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import javax.transaction.xa.XAException;

/** The transaction manager, without its checked exceptions. */
public final class Transactions {
    public static final String IN_DOUBT = "The database did not confirm the commit, so the transaction may or may not"
            + " have committed, as a whole; look before you run it again, or send with a deduplication id.";

    /**
     * The SQL states with which a database turns a commit down: bad data, a constraint, a conflict, a trigger, or a
     * prepared statement that a pooler has mixed up.
     */
    private static final Pattern TURNED_DOWN = Pattern.compile("(?!40003)(22|23|26|40|P0)...|42P05");

    private final TransactionManager manager;

    Transactions(TransactionManager manager) {
        this.manager = manager;
    }

    /** A synchronization that runs an action before the commit, and does nothing after it. */
    static Synchronization beforeCommit(Runnable action) {
        return new Synchronization() {
            @Override
            public void beforeCompletion() {
                action.run();
            }

            @Override
            public void afterCompletion(int status) {}
        };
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
            if (mayHaveCommitted(e)) {
                // Not a transient failure, which would invite the caller to send twice.
                throw new BrokerException(
                        SqlFailures.explained(IN_DOUBT + " (" + causes.get(causes.size() - 1) + ")", e), e);
            }
            String message =
                    SqlFailures.explained("The commit failed: " + causes.get(Math.min(1, causes.size() - 1)), e);
            throw SqlFailures.isTransient(e)
                    ? new TransientBrokerException(0, message, e)
                    : new BrokerException(message, e);
        }
    }

    /** Whether a commit that threw this can have taken effect. Pools report a rollback even if only the answer is lost. */
    public static boolean mayHaveCommitted(Exception failure) {
        List<Throwable> causes = SqlFailures.causes(failure);
        boolean reachedDatabase = failure instanceof HeuristicMixedException
                || causes.stream()
                        .anyMatch(
                                cause -> cause instanceof XAException xa && xa.errorCode == XAException.XA_RBROLLBACK);
        return reachedDatabase
                && causes.stream()
                        .noneMatch(cause -> cause instanceof SQLException sql
                                && TURNED_DOWN
                                        .matcher(String.valueOf(sql.getSQLState()))
                                        .matches());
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
