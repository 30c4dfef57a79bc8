package io.parley.standalone.internal;

import io.agroal.api.AgroalDataSource;
import io.parley.engine.Engine;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.Workers;
import io.parley.engine.store.Platform;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/** An engine with the pool, the transaction manager and the threads that it runs on. */
public final class Host implements AutoCloseable {
    private final AgroalDataSource pool;
    private final ThreadWorkers workers = new ThreadWorkers();
    private final Engine engine;
    private final AtomicBoolean closed = new AtomicBoolean();

    public Host(JdbcTarget target, EngineSettings settings) {
        this(target, settings, threads -> threads);
    }

    /** The function gets the host's threads, and returns what the engine is to run its tasks on. */
    public Host(JdbcTarget target, EngineSettings settings, UnaryOperator<Workers> scheduling) {
        TransactionManager manager = Narayana.manager();
        TransactionSynchronizationRegistry registry = Narayana.registry();
        pool = target.openPool(new OnePhaseEnlistment(manager, registry));
        try {
            engine = Engine.start(settings, new Platform(pool, manager, registry, scheduling.apply(workers)));
            engine.watch().setPoolSize(target::maxConnections);
        } catch (RuntimeException e) {
            workers.close();
            pool.close();
            throw e;
        }
    }

    /** Starts the JVM's transaction manager ahead of need. */
    public static void prepare() {
        Narayana.manager();
    }

    public Engine engine() {
        return engine;
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            try (pool;
                    workers;
                    engine) {
                workers.awaitShortTasks();
            }
        }
    }
}
