package io.parley.standalone.internal;

import io.parley.engine.Engine;
import io.parley.engine.host.DaemonThreads;
import io.parley.engine.host.HostWords;
import io.parley.engine.host.Workers;
import io.parley.engine.jta.JtaHost;
import io.parley.engine.jta.OtherResources;
import io.parley.engine.model.EngineSettings;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/** An engine with the resources and the threads that it runs on. */
public final class EmbeddedEngine implements AutoCloseable {
    private static final HostWords WORDS = new HostWords() {
        // These are Agroal's words, in Quarkus too.
        @Override
        public Optional<String> explain(Throwable failure) {
            return OtherResources.explain(failure, "a connection from another datasource is already enlisted");
        }
    };

    private final Resources resources;
    private final DaemonThreads threads = new DaemonThreads();
    private final Engine engine;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Releases the resources at its close, or if it cannot start. */
    public EmbeddedEngine(Resources resources, EngineSettings settings) {
        this(resources, settings, own -> own);
    }

    /** The function gets the threads, and returns what the engine is to run its tasks on. */
    public EmbeddedEngine(Resources resources, EngineSettings settings, UnaryOperator<Workers> scheduling) {
        this.resources = resources;
        try {
            engine = Engine.start(
                    settings,
                    new JtaHost(resources.dataSource(), resources.transactions(), scheduling.apply(threads), WORDS));
            engine.monitor().setPoolSize(resources::poolSize);
        } catch (RuntimeException e) {
            threads.close();
            resources.release().run();
            throw e;
        }
    }

    public Engine engine() {
        return engine;
    }

    public Resources resources() {
        return resources;
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            try (threads;
                    engine) {
                threads.awaitShortTasks();
            } finally {
                resources.release().run();
            }
        }
    }
}
