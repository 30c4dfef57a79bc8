package io.parley.standalone.internal;

import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import com.arjuna.ats.jta.transaction.Transaction;
import io.parley.BrokerException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;

/** What Narayana tells beyond JTA. Only {@link #isBehind} works without its classes. */
final class Narayana {
    private Narayana() {}

    /** Whether a manager hands out Narayana's transactions. Frameworks wrap the manager itself. */
    static boolean isBehind(TransactionManager manager) {
        try {
            manager.begin();
            try {
                return manager.getTransaction().getClass().getName().startsWith("com.arjuna.");
            } finally {
                manager.rollback();
            }
        } catch (NotSupportedException | SystemException e) {
            throw new BrokerException("The broker could not begin a transaction; start it outside one. (" + e + ")", e);
        }
    }

    static TransactionSynchronizationRegistry registry() {
        return new TransactionSynchronizationRegistryImple();
    }

    static boolean hasSeveralResources(TransactionManager manager) throws SystemException {
        return ((Transaction) manager.getTransaction()).getResources().size() > 1;
    }
}
