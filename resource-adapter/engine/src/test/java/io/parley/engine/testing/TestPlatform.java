package io.parley.engine.testing;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionImple;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionManagerImple;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionFactoryConfiguration.TransactionIsolation;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.narayana.NarayanaTransactionIntegration;
import io.parley.engine.host.HostWords;
import io.parley.engine.host.Workers;
import io.parley.engine.jta.JtaHost;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.jta.OtherResources;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;

/**
 * What a server gives the engine: Narayana, a pool of plain connections that each enlist as one local resource, and
 * threads. Two of these on one database stand for two servers.
 */
public final class TestPlatform implements AutoCloseable {
    public static final int POOL_SIZE = 32;

    static {
        // No port and no files: a commit in one phase needs neither.
        arjPropertyManager.getCoreEnvironmentBean().setProcessImplementationClassName(UuidProcessId.class.getName());
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        arjPropertyManager.getCoordinatorEnvironmentBean().setDefaultTimeout(600);
        arjPropertyManager.getObjectStoreEnvironmentBean().setObjectStoreType(VolatileStore.class.getName());
        for (String store : List.of("communicationStore", "stateStore")) {
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, store)
                    .setObjectStoreType(VolatileStore.class.getName());
        }
    }

    private final TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
    private final TransactionSynchronizationRegistry registry = new TransactionSynchronizationRegistryImple();
    private final PooledWorkers workers = new PooledWorkers();
    private final List<Session> sessions = new CopyOnWriteArrayList<>();
    private final TestDatabase database;
    private final AgroalDataSource pool;

    /** Closing the platform leaves the database open. */
    public TestPlatform(TestDatabase database) {
        this(database, database.url());
    }

    /** A platform whose pool reaches the database by another URL, such as that of {@link Faults}. */
    public TestPlatform(TestDatabase database, String url) {
        this(database, url, POOL_SIZE);
    }

    public TestPlatform(TestDatabase database, String url, int poolSize) {
        this.database = database;
        try {
            pool = AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                    .metricsEnabled()
                    .connectionPoolConfiguration(settings -> settings.maxSize(poolSize)
                            .acquisitionTimeout(Duration.ofSeconds(30))
                            .exceptionSorter(TestPlatform::isFatal)
                            .transactionIntegration(new NarayanaTransactionIntegration(manager, registry))
                            .connectionFactoryConfiguration(factory ->
                                    factory.jdbcUrl(url).jdbcTransactionIsolation(isolation(database, url)))));
        } catch (SQLException e) {
            throw new IllegalStateException("The pool could not be made", e);
        }
    }

    /** What {@code Engine.start} takes. */
    public JtaHost host() {
        return host(pool, workers);
    }

    /** The same with connections or threads that a test watches. */
    public JtaHost host(DataSource connections, Workers threads) {
        return host(connections, threads, manager);
    }

    /** The same with an action that runs whenever the engine is about to begin a transaction. */
    public JtaHost hostThatBeforeEachTransaction(Runnable action) {
        return host(pool, workers, new TransactionManagerImple() {
            @Override
            public void begin() throws NotSupportedException, SystemException {
                action.run();
                super.begin();
            }
        });
    }

    private JtaHost host(DataSource connections, Workers threads, TransactionManager manager) {
        OtherResources second = () ->
                ((TransactionImple) manager.getTransaction()).getResources().size() > 1;
        return new JtaHost(connections, new JtaTransactions(manager, registry, second), threads, HostWords.PLAIN);
    }

    public TestDatabase database() {
        return database;
    }

    public DataSource dataSource() {
        return pool;
    }

    public TransactionManager transactionManager() {
        return manager;
    }

    public PooledWorkers workers() {
        return workers;
    }

    /** How many of the pool's connections are borrowed now. */
    public long connectionsInUse() {
        return pool.getMetrics().activeCount();
    }

    /** A new thread on which to step transactions by hand. It is closed with the platform, if not before. */
    public Session newSession() {
        var session = new Session(manager, database);
        sessions.add(session);
        return session;
    }

    /** Runs work in a transaction on this thread, and commits unless it throws. */
    public <T> T inTransaction(Callable<T> work) {
        return Unchecked.call(() -> {
            manager.begin();
            try {
                T result = work.call();
                manager.commit();
                return result;
            } finally {
                if (manager.getTransaction() != null) {
                    manager.rollback();
                }
            }
        });
    }

    /** As {@link #inTransaction}, for work without a result. */
    public void commit(Step work) {
        inTransaction(work.asCallable());
    }

    /** Runs work in a transaction on this thread, and rolls it back. */
    public <T> T rolledBack(Callable<T> work) {
        return Unchecked.call(() -> {
            manager.begin();
            try {
                return work.call();
            } finally {
                manager.rollback();
            }
        });
    }

    /** Runs an action when the thread's transaction is about to commit, as JPA's flush does. */
    public void beforeCommit(Runnable action) {
        registry.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {
                action.run();
            }

            @Override
            public void afterCompletion(int status) {}
        });
    }

    /** An application's write, in the calling thread's transaction if it has one. */
    public int update(String sql, Object... values) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement =
                        connection.prepareStatement(database.kind().sql(sql))) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.executeUpdate();
        }
    }

    /** Rolls back what the sessions left open. Do this before closing an engine, which may wait for them. */
    public void closeSessions() {
        sessions.forEach(Session::beginClosing);
        sessions.forEach(Session::close);
        sessions.clear();
    }

    @Override
    public void close() {
        try (pool;
                workers) {
            closeSessions();
        }
    }

    /** As install.cli sets it, unless the URL has its own. */
    private static TransactionIsolation isolation(TestDatabase database, String url) {
        return database.kind().isMysql() && !url.contains("isolation")
                ? TransactionIsolation.READ_COMMITTED
                : TransactionIsolation.UNDEFINED;
    }

    private static boolean isFatal(SQLException e) {
        String state = String.valueOf(e.getSQLState());
        return state.startsWith("08") || state.startsWith("57P");
    }
}
