package io.parley.engine.runner.session;

import io.parley.BrokerException;
import io.parley.engine.runner.query.UncatchableException;
import io.parley.engine.store.Transactions;
import java.util.function.IntSupplier;

/** BEGIN TRANSACTION, COMMIT and ROLLBACK. In a transaction of the caller's they count, but end nothing. */
final class SessionTransaction {
    private final Transactions transactions;
    private final Output output;
    private int depth;
    private boolean own;
    private boolean doomed;
    private boolean tookMessages;

    SessionTransaction(Transactions transactions, Output output) {
        this.transactions = transactions;
        this.output = output;
    }

    /** {@code @@TRANCOUNT}, which leaves out the caller's transaction, since the script cannot end that. */
    int depth() {
        return depth;
    }

    boolean isDoomed() {
        return depth > 0 && (doomed || !transactions.isActive());
    }

    /** Keeps an open transaction from committing, as XACT_ABORT does. A CATCH block can still read in it. */
    void doom() {
        doomed = depth > 0;
    }

    /** The transaction may now commit only once its output has been taken. */
    void noteReceive() {
        tookMessages = true;
    }

    /** Runs a statement in the thread's transaction or, if there is none, in one of its own. */
    int around(IntSupplier statement) {
        if (transactions.exists()) {
            return statement.getAsInt();
        }
        begin();
        try {
            int count = statement.getAsInt();
            commit();
            return count;
        } catch (RuntimeException | Error e) {
            abandon(e);
            throw e;
        }
    }

    void begin() {
        if (depth == 0) {
            own = !transactions.exists();
            doomed = false;
            tookMessages = false;
            if (own) {
                transactions.begin(0);
            }
        }
        depth++;
    }

    void commit() {
        if (depth == 0) {
            throw new BrokerException(3902, "COMMIT has no BEGIN TRANSACTION; add one, or take it out.");
        }
        if (doomed) {
            throw new BrokerException(
                    3930, "After an error under XACT_ABORT the transaction cannot commit; roll it back.");
        }
        if (depth == 1 && own && tookMessages) {
            awaitReader();
        }
        if (--depth == 0 && own) {
            transactions.commit();
        }
    }

    private void awaitReader() {
        try {
            output.confirm();
        } catch (BrokerException e) {
            abandon(e);
            throw new UncatchableException(
                    e.getMessage() + " The transaction is rolled back, so its messages stay in their queues.");
        }
    }

    void rollBack() {
        if (depth == 0) {
            throw new BrokerException(3903, "ROLLBACK has no BEGIN TRANSACTION; add one, or take it out.");
        }
        if (!own) {
            throw new UncatchableException(
                    "A script cannot roll back part of its caller's transaction; execute it outside one.");
        }
        abandon(new BrokerException("ROLLBACK"));
    }

    /** Undoes what the script has begun. In the caller's transaction, all that can be done is to keep it from committing. */
    void abandon(Throwable reason) {
        if (depth > 0 && own) {
            transactions.rollBack(reason);
        } else if (depth > 0) {
            transactions.markForRollback();
        }
        depth = 0;
    }
}
