package io.parley.connector.broker;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import io.parley.connector.monitoring.Monitoring;
import io.parley.connector.server.ApplicationServer;
import io.parley.connector.server.Jndi;
import io.parley.engine.Engine;
import io.parley.engine.host.DaemonThreads;
import io.parley.engine.jta.JtaHost;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.security.Caller;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One engine, started once its datasource is there. After a start that failed, the next use tries again, and during an
 * outage so does the background.
 */
public final class Broker {
    private static final long RETRY_MILLIS = 250;

    private final BrokerSettings settings;

    private final ManagedWorkers workers =
            new ManagedWorkers(ApplicationServer.current().hasThreadsForAdapter() ? null : new DaemonThreads());
    private final LateStarts lateStarts = new LateStarts(workers);
    private final Instant dataSourceDeadline;
    private volatile @Nullable CompletableFuture<Engine> started;
    private volatile boolean closed;

    Broker(BrokerSettings settings) {
        this.settings = settings;
        this.dataSourceDeadline = Instant.now().plus(settings.startTimeout());
    }

    /** Waits for the engine to start, and throws {@link BrokerException} with the reason if it cannot. */
    public Engine engine() {
        CompletableFuture<Engine> start = started;
        try {
            return (start == null || start.isCompletedExceptionally() ? start() : start).join();
        } catch (CompletionException e) {
            throw failure(e);
        }
    }

    /**
     * Takes a step of a deployment, and throws if it is refused. An outage is waited out for up to {@code startTimeout},
     * so that the application's own start-up code finds the broker; after that the step is left to the background.
     */
    public Optional<LateStarts.Waiting> duringDeployment(StartStep step) {
        long deadline = System.nanoTime() + settings.startTimeout().toNanos();
        for (boolean first = true; ; first = false) {
            try {
                step.action().run();
                return Optional.empty();
            } catch (BrokerException e) {
                if (closed || !StartStep.isPassing(e)) {
                    throw e;
                }
                if (System.nanoTime() - deadline >= 0 || lateStarts.hasStepOf(step.application())) {
                    return Optional.of(lateStarts.add(step, e));
                }
                if (first) {
                    AdapterLog.waitingForDatabase(e);
                }
                try {
                    Thread.sleep(RETRY_MILLIS);
                } catch (InterruptedException interrupted) {
                    Thread.currentThread().interrupt();
                    throw e;
                }
            }
        }
    }

    public LateStarts lateStarts() {
        return lateStarts;
    }

    /** What tells it from the server's other brokers: its datasource, and its schema unless that is the default. */
    public String name() {
        String schema = settings.engine().schema();
        return settings.dataSource() + (schema.equals(EngineSettings.DEFAULT.schema()) ? "" : "#" + schema);
    }

    BrokerSettings settings() {
        return settings;
    }

    ManagedWorkers workers() {
        return workers;
    }

    /** Timers and transmission need the engine before any application does. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure is logged here, and thrown to whoever needs the engine.
    void startInBackground() {
        if (!settings.dataSource().isEmpty() || !ApplicationServer.current().hasSeveralBrokers()) {
            start().whenComplete((engine, failure) -> {
                if (failure != null && !closed) {
                    startLater(failure(failure));
                }
            });
        }
    }

    private void startLater(BrokerException failure) {
        if (StartStep.isPassing(failure)) {
            var step = new StartStep("", "The broker on " + name(), this::engine);
            if (lateStarts.like(step).isEmpty()) {
                lateStarts.add(step, failure);
            }
        } else {
            AdapterLog.notStarted(failure);
        }
    }

    // The start runs on a thread of its own, because the caller's may be in a transaction, and because the server
    // would tie the connections that the engine keeps to whichever bean is running there.
    private synchronized CompletableFuture<Engine> start() {
        if (closed) {
            throw new BrokerException("The Parley adapter has stopped; deploy it, then redeploy the application.");
        }
        CompletableFuture<Engine> start = started;
        if (start == null || start.isCompletedExceptionally()) {
            try {
                start = CompletableFuture.supplyAsync(this::startEngine, task -> workers.runLong("parley-start", task));
            } catch (RejectedExecutionException e) {
                start = CompletableFuture.failedFuture(e);
            }
            started = start;
        }
        return start;
    }

    private Engine startEngine() {
        ApplicationServer server = ApplicationServer.current();
        Optional<Supplier<Caller>> callers =
                settings.checkLocalPermissions() ? Optional.of(server.callers()) : Optional.empty();
        var host = new JtaHost(dataSource(), server.transactions(), workers, server);
        try {
            Engine engine = Engine.start(settings.engine(), host);
            callers.ifPresent(engine::checkPermissions);
            engine.monitor().addStalls(lateStarts::stalls);
            Monitoring.attach(engine, name(), settings.dataSource());
            return engine;
        } catch (BrokerException e) {
            String message = "The broker cannot start on " + settings.dataSource() + ": " + e.getMessage();
            throw StartStep.isPassing(e)
                    ? new TransientBrokerException(0, message, e)
                    : new BrokerException(message, e);
        }
    }

    private DataSource dataSource() {
        String name = settings.dataSource();
        String setting = ApplicationServer.current().setting("dataSource");
        if (name.isEmpty()) {
            throw new BrokerException("Parley has no datasource; set " + setting + " to the JNDI name of one.");
        }
        return Jndi.await(name, DataSource.class, () -> !closed && Instant.now().isBefore(dataSourceDeadline))
                .orElseThrow(() -> new BrokerException(
                        "Parley's datasource " + name + " does not exist; add it to the" + " server, or correct "
                                + setting + ". A java:app or java:comp name is out of the adapter's reach."));
    }

    private static BrokerException failure(Throwable thrown) {
        Throwable cause =
                thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        return cause instanceof BrokerException known
                ? known
                : new BrokerException("The broker cannot start: " + cause, cause);
    }

    void close() {
        lateStarts.close();
        CompletableFuture<Engine> start;
        synchronized (this) {
            closed = true;
            start = started;
            started = null;
        }
        Engine engine =
                start == null ? null : start.exceptionally(neverStarted -> null).join();
        if (engine != null) {
            engine.close();
        }
    }
}
