package io.parley.connector.server.wildfly;

import com.arjuna.ats.jta.transaction.Transaction;
import io.parley.engine.jta.OtherResources;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.Set;
import javax.transaction.xa.XAResource;
import org.jboss.tm.LastResource;
import org.wildfly.transaction.client.ContextTransactionManager;
import org.wildfly.transaction.client.ContextTransactionSynchronizationRegistry;

/** WildFly would commit one resource that is not XA along with others, so its Narayana is asked what they are. */
final class NarayanaResources implements OtherResources {
    @Override
    public boolean arePresent() {
        Set<XAResource> resources = ContextTransactionManager.getInstance()
                .getTransaction()
                .getProviderInterface(Transaction.class)
                .getResources()
                .keySet();
        return resources.size() > 1 && resources.stream().anyMatch(LastResource.class::isInstance);
    }

    // Narayana sees all synchronizations of WildFly's public registry as one, so this one's come after them all.
    @Override
    public TransactionSynchronizationRegistry lastInLine(TransactionSynchronizationRegistry registry) {
        return ContextTransactionSynchronizationRegistry.getInstance();
    }
}
