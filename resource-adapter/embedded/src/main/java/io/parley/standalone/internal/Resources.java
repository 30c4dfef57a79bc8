package io.parley.standalone.internal;

import io.parley.BrokerException;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.jta.OtherResources;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A datasource with the transactions that its connections join.
 *
 * @param poolSize 0 if it is not known
 * @param release closes what was opened for the broker alone
 */
public record Resources(DataSource dataSource, JtaTransactions transactions, int poolSize, Runnable release) {
    /** Opens a pool and a transaction manager. {@code parley-standalone} has the one provider. */
    public interface Provider {
        Resources open(String url, @Nullable String user, @Nullable String password, int maxConnections);
    }

    public static final int DEFAULT_MAX_CONNECTIONS = 20;

    /** Only Narayana's registry may be left out. Call it outside a transaction. */
    public static JtaTransactions transactionsOf(
            TransactionManager manager, @Nullable TransactionSynchronizationRegistry registry) {
        boolean narayana = Narayana.isBehind(manager);
        if (registry == null && !narayana) {
            throw new BrokerException("The broker needs the TransactionSynchronizationRegistry that belongs to this "
                    + manager.getClass().getName() + "; give it to the builder's synchronizationRegistry.");
        }
        return new JtaTransactions(
                manager,
                registry != null ? registry : Narayana.registry(),
                narayana ? () -> Narayana.hasSeveralResources(manager) : OtherResources.REFUSED_BY_MANAGER);
    }
}
