package io.parley.connector.server;

import io.parley.BrokerException;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.jta.OtherResources;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** Open Liberty. */
final class Liberty implements ApplicationServer {
    static final String CONFIG_FOLDER = "server.config.dir";

    @Override
    public String title() {
        return "Open Liberty";
    }

    @Override
    public JtaTransactions transactions(TransactionSynchronizationRegistry registry) {
        return new JtaTransactions(manager(), registry, OtherResources.REFUSED_BY_MANAGER);
    }

    // Liberty has it under no JNDI name. This factory is part of its documented API.
    private static TransactionManager manager() {
        try {
            return (TransactionManager) Class.forName("com.ibm.tx.jta.TransactionManagerFactory")
                    .getMethod("getTransactionManager")
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new BrokerException(
                    "The adapter cannot reach Liberty's transaction manager; leave ibm-api among the apiTypeVisibility"
                            + " of its classloader. (" + e + ")",
                    e);
        }
    }

    @Override
    public String setting(String property) {
        return "the attribute " + property + " of the resourceAdapter's properties.parley";
    }

    @Override
    public Path configFolder() {
        return Path.of(System.getProperty(CONFIG_FOLDER));
    }

    @Override
    public boolean isOfApplication(Class<?> type, ClassLoader loader) {
        ClassLoader adapters = Liberty.class.getClassLoader();
        ClassLoader own = type.getClassLoader();
        return own != null && !own.equals(adapters) && own.getClass().equals(adapters.getClass());
    }

    /** The adapter's archive is hidden from applications. A module sees the beans of its own loader and of its parent. */
    @Override
    public List<Class<?>> beanHomes(Collection<Class<?>> members, Class<?> ofAdapter) {
        return members.stream()
                .filter(one -> members.stream()
                        .noneMatch(other -> other.getClassLoader()
                                .equals(one.getClassLoader().getParent())))
                .toList();
    }

    @Override
    public String joinTransactions() {
        return "remove transactional=\"false\" from its dataSource element";
    }

    @Override
    public String useReadCommitted() {
        return "give its dataSource element isolationLevel=\"TRANSACTION_READ_COMMITTED\"";
    }
}
