package io.parley.spring;

import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.engine.Engine;
import io.parley.engine.host.DaemonThreads;
import io.parley.engine.host.Workers;
import io.parley.engine.model.EngineSettings;
import javax.sql.DataSource;
import org.springframework.core.env.Environment;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;

/** The engine of a Spring application. It runs from the making of this bean until the context closes. */
public final class SpringBroker implements BrokerConnectionFactory, AutoCloseable {
    private final DaemonThreads threads = new DaemonThreads();
    private final PlatformTransactionManager manager;
    private final SpringHost host;
    private final Engine engine;

    SpringBroker(
            PlatformTransactionManager manager, EngineSettings settings, Environment environment, EngineTuning tuning) {
        ManagedDatabase database = ManagedDatabase.of(manager);
        var transactions = new SpringTransactions(manager, database);
        ((ConfigurableTransactionManager) manager).addListener(transactions);
        this.manager = manager;
        this.host = new SpringHost(database.dataSource(), transactions, tuning.workers(threads), environment);
        try {
            this.engine = Engine.start(tuning.settings(settings), host);
        } catch (RuntimeException e) {
            threads.close();
            throw e;
        }
    }

    @Override
    public BrokerConnection createConnection() {
        return engine.createConnection();
    }

    public Engine engine() {
        return engine;
    }

    public DataSource dataSource() {
        return host.dataSource();
    }

    PlatformTransactionManager manager() {
        return manager;
    }

    Workers threads() {
        return threads;
    }

    @Override
    public void close() {
        try (threads;
                engine) {
            threads.awaitShortTasks();
        }
    }
}
