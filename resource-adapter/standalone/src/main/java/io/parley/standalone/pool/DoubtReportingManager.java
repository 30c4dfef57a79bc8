package io.parley.standalone.pool;

import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionManagerImple;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.store.Transactions;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;

/**
 * Narayana's manager, except that a commit whose answer was lost is not called a rollback. The pool could report the
 * doubt itself, but Narayana would then tell the synchronizations of a commit, and keep the transaction for ever.
 */
final class DoubtReportingManager extends TransactionManagerImple {
    @Override
    public void commit()
            throws RollbackException, HeuristicMixedException, HeuristicRollbackException, SystemException {
        try {
            super.commit();
        } catch (RollbackException e) {
            if (!Transactions.mayHaveCommitted(JtaTransactions.classify(e))) {
                throw e;
            }
            var doubt = new HeuristicMixedException(Transactions.IN_DOUBT);
            for (Throwable failure : e.getSuppressed()) {
                doubt.addSuppressed(failure);
            }
            throw doubt;
        }
    }
}
