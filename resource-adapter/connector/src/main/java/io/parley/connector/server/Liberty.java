package io.parley.connector.server;

import io.parley.BrokerException;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.jta.OtherResources;
import io.parley.engine.store.jdbc.SqlFailures;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Open Liberty. */
final class Liberty implements ApplicationServer {
    static final String CONFIG_FOLDER = "server.config.dir";

    @Override
    public String title() {
        return "Open Liberty";
    }

    @Override
    public JtaTransactions transactions() {
        return new JtaTransactions(
                fromFactory(TransactionManager.class),
                fromFactory(TransactionSynchronizationRegistry.class),
                OtherResources.REFUSED_BY_MANAGER);
    }

    /**
     * By Liberty's own API, since an adapter's threads have no JNDI name for them. The registry that the adapter is given
     * would silently stop working at a change of the server's users.
     */
    private static <T> T fromFactory(Class<T> type) {
        try {
            return type.cast(Class.forName("com.ibm.tx.jta." + type.getSimpleName() + "Factory")
                    .getMethod("get" + type.getSimpleName())
                    .invoke(null));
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

    /** Work would share a few threads with the server's requests, and hold up each shutdown for half a minute. */
    @Override
    public boolean hasThreadsForAdapter() {
        return false;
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

    /** Its RollbackException has neither a message nor a cause. */
    @Override
    public Optional<String> explain(Throwable failure) {
        return SqlFailures.causes(failure).stream()
                .filter(cause ->
                        cause instanceof RollbackException && cause.getMessage() == null && cause.getCause() == null)
                .findFirst()
                .map(
                        any ->
                                "Liberty has rolled back, and its log says why. WTRN0063E there means that the transaction had a"
                                        + " second datasource or other resource; do the work through the broker's datasource, or make all XA");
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
