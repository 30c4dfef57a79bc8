package io.parley.engine.store;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import io.parley.engine.host.HostTransactions;
import io.parley.engine.host.HostTransactions.CommitFailure;
import io.parley.engine.host.HostTransactions.State;
import io.parley.engine.store.jdbc.SqlFailures;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** The host's transactions, and what a failed commit means. */
public final class Transactions {
    public static final String IN_DOUBT = "The database did not confirm the commit, so the transaction may or may not"
            + " have committed, as a whole; look before you run it again, or send with a deduplication id.";

    /**
     * The SQL states with which a database turns a commit down: bad data, a constraint, a conflict, a trigger, or a
     * prepared statement that a pooler has mixed up.
     */
    private static final Pattern TURNED_DOWN = Pattern.compile("(?!40003)(22|23|26|40|P0)...|42P05");

    private final HostTransactions host;

    Transactions(HostTransactions host) {
        this.host = host;
    }

    public boolean isActive() {
        return host.state() == State.ACTIVE;
    }

    /** Whether the thread's transaction has been rolled back under it, as at a time-out. */
    public boolean isRolledBack() {
        return host.state() == State.ROLLED_BACK;
    }

    public boolean exists() {
        return host.state() != State.NONE;
    }

    /** Begins a transaction. A time-out of 0 stands for the host's own. */
    public void begin(int timeoutSeconds) {
        host.begin(timeoutSeconds);
    }

    public void commit() {
        try {
            host.commit();
        } catch (CommitFailure failure) {
            Exception e = failure.thrown();
            List<Throwable> causes = SqlFailures.causes(e);
            // A transaction manager's own exception only wraps the reason.
            Throwable reason = causes.get(e instanceof BrokerException ? 0 : Math.min(1, causes.size() - 1));
            if (mayHaveCommitted(failure)) {
                // Not a transient failure, which would invite the caller to send twice.
                throw new BrokerException(
                        SqlFailures.explained(IN_DOUBT + " (" + causes.get(causes.size() - 1) + ")", e), e);
            }
            String message = SqlFailures.explained("The commit failed: " + reason, e);
            throw SqlFailures.isTransient(e)
                    ? new TransientBrokerException(0, message, e)
                    : new BrokerException(message, e);
        }
    }

    /** Whether a commit that failed so can have taken effect. */
    public static boolean mayHaveCommitted(CommitFailure failure) {
        return failure.reachedDatabase()
                && SqlFailures.causes(failure).stream()
                        .noneMatch(cause -> cause instanceof SQLException sql
                                && TURNED_DOWN
                                        .matcher(String.valueOf(sql.getSQLState()))
                                        .matches());
    }

    /** Leaves the thread without a transaction. A failure to do so is added to the one that called for it. */
    public void rollBack(Throwable reason) {
        try {
            if (exists()) {
                host.rollBack();
            }
        } catch (RuntimeException e) {
            reason.addSuppressed(e);
        }
    }

    public void markForRollback() {
        if (exists() && !isRolledBack()) {
            host.markForRollback();
        }
    }
}
