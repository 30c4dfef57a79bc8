package io.parley.engine.store;

import io.parley.BrokerException;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a transaction that could commit only in part. That is any with several resources, unless all are XA and
 * WildFly is there to recover them. JTA does not list a transaction's resources, so this asks Narayana.
 */
public final class OtherResources {
    public static final String REFUSAL = "The transaction has a second datasource or other resource beside the"
            + " broker's, and could commit only in part, so it is rolled back; do the application's work through the"
            + " broker's datasource or in another transaction, or, in WildFly, make all its resources XA.";

    /** How a pool marks a connection that can commit only in one phase. */
    private static final String NOT_XA = "org.jboss.tm.LastResource";

    private static final String WILDFLY_REGISTRY =
            "org.wildfly.transaction.client.ContextTransactionSynchronizationRegistry";

    /** WildFly wraps Narayana's transaction in one of its own. */
    private record Probe(@Nullable Method unwrap, Method resources) {}

    private final TransactionManager manager;
    private final boolean inWildFly;
    private final TransactionSynchronizationRegistry lastInLine;
    private volatile @Nullable Probe probe;

    OtherResources(Platform platform) {
        manager = platform.transactionManager();
        inWildFly = manager.getClass().getName().startsWith("org.wildfly.");
        lastInLine = inWildFly ? innerRegistry() : platform.registry();
    }

    /** Throws if the thread's transaction has such resources now. */
    void check() {
        Set<?> resources = resources();
        if (resources.size() > 1 && (!inWildFly || resources.stream().anyMatch(one -> isNotXa(one.getClass())))) {
            throw new BrokerException(REFUSAL);
        }
    }

    /** For a commit that has begun: checks after the other synchronizations, since a JPA flush can still enlist one. */
    void checkLast() {
        lastInLine.registerInterposedSynchronization(Transactions.beforeCommit(this::check));
    }

    // Narayana sees all synchronizations of WildFly's public registry as one, so this one's come after them all.
    private TransactionSynchronizationRegistry innerRegistry() {
        try {
            return (TransactionSynchronizationRegistry)
                    Class.forName(WILDFLY_REGISTRY, true, manager.getClass().getClassLoader())
                            .getMethod("getInstance")
                            .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    private Set<?> resources() {
        try {
            Transaction transaction = manager.getTransaction();
            Probe known = probe;
            if (known == null) {
                Method unwrap =
                        inWildFly ? transaction.getClass().getMethod("getProviderInterface", Class.class) : null;
                known = new Probe(unwrap, inner(transaction, unwrap).getClass().getMethod("getResources"));
                probe = known;
            }
            return ((Map<?, ?>) known.resources.invoke(inner(transaction, known.unwrap))).keySet();
        } catch (ReflectiveOperationException | SystemException e) {
            throw unsupported(e);
        }
    }

    private static Object inner(Transaction transaction, @Nullable Method unwrap) throws ReflectiveOperationException {
        return unwrap == null ? transaction : unwrap.invoke(transaction, Transaction.class);
    }

    private static boolean isNotXa(@Nullable Class<?> type) {
        return type != null
                && (type.getName().equals(NOT_XA)
                        || isNotXa(type.getSuperclass())
                        || Arrays.stream(type.getInterfaces()).anyMatch(OtherResources::isNotXa));
    }

    private static BrokerException unsupported(Exception cause) {
        return new BrokerException(
                "The transaction manager does not tell a transaction's resources; Parley needs Narayana: " + cause,
                cause);
    }
}
