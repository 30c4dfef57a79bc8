package io.parley.connector.server;

import io.parley.BrokerException;
import io.parley.engine.activation.Program;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.jta.OtherResources;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.Method;
import java.nio.file.Path;

/** Payara 6. */
final class Payara implements ApplicationServer {
    static final String DOMAIN_FOLDER = "com.sun.aas.instanceRoot";

    @Override
    public String title() {
        return "Payara";
    }

    @Override
    public JtaTransactions transactions() {
        TransactionManager manager = Jndi.require("java:appserver/TransactionManager", TransactionManager.class);
        return new JtaTransactions(
                manager,
                Jndi.require(
                        "java:appserver/TransactionSynchronizationRegistry", TransactionSynchronizationRegistry.class),
                new MixedResources(manager));
    }

    @Override
    public String setting(String property) {
        return "the property " + property + " of create-resource-adapter-config";
    }

    @Override
    public Path configFolder() {
        return Path.of(System.getProperty(DOMAIN_FOLDER), "config");
    }

    @Override
    public Runnable prepare() {
        return InvocationLogFilter.install(
                "javax.enterprise.system.container.ejb.mdb.org.glassfish.ejb.mdb", (handler, entry) -> true);
    }

    @Override
    public Program program(MessageEndpointFactory endpoints) {
        return new BracketedProgram(endpoints, title(), Payara::ownFailure);
    }

    /**
     * For a listener interface without methods, Payara stumbles while it passes an exception on, and throws "Transaction
     * Attribute not found". The bean's own is still in the call's record until {@code afterDelivery}.
     */
    private static Throwable ownFailure(Throwable thrown) {
        try {
            Class<?> containers = Class.forName("com.sun.ejb.containers.EjbContainerUtilImpl");
            Object call = containers
                    .getMethod("getCurrentInvocation")
                    .invoke(containers.getMethod("getInstance").invoke(null));
            return call.getClass().getField("exception").get(call) instanceof Throwable own ? own : thrown;
        } catch (ReflectiveOperationException e) {
            thrown.addSuppressed(e);
            return thrown;
        }
    }

    @Override
    public String joinTransactions() {
        return "give its pool allow-non-component-callers=true and non-transactional-connections=false";
    }

    @Override
    public String useReadCommitted() {
        return "set its pool's transaction-isolation-level to read-committed";
    }

    /** Payara would commit one resource that is not XA along with others. It refuses two such itself. */
    private static final class MixedResources implements OtherResources {
        private final TransactionManager manager;
        private final Method isLocal;
        private final Method notXa;

        MixedResources(TransactionManager manager) {
            this.manager = manager;
            try {
                Class<?> type = Class.forName("com.sun.enterprise.transaction.api.JavaEETransaction");
                isLocal = type.getMethod("isLocalTx");
                notXa = type.getMethod("getNonXAResource");
            } catch (ReflectiveOperationException e) {
                throw unknown(e);
            }
        }

        @Override
        public boolean arePresent() throws SystemException {
            Transaction transaction = manager.getTransaction();
            try {
                return !isLocal.getDeclaringClass().isInstance(transaction)
                        || (!(Boolean) isLocal.invoke(transaction) && notXa.invoke(transaction) != null);
            } catch (ReflectiveOperationException e) {
                throw unknown(e);
            }
        }

        private static BrokerException unknown(Exception cause) {
            return new BrokerException("This Payara does not tell a transaction's resources: " + cause, cause);
        }
    }
}
