package io.parley.engine;

import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.engine.activation.Activation;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.activation.background.BackgroundTasks;
import io.parley.engine.activation.background.Housekeeper;
import io.parley.engine.admin.Admin;
import io.parley.engine.admin.browse.Browser;
import io.parley.engine.admin.diagnose.Diagnoser;
import io.parley.engine.admin.watch.BrokerMonitor;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.change.Definitions;
import io.parley.engine.dialog.request.Requests;
import io.parley.engine.host.Host;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.Log;
import io.parley.engine.model.TraceContext;
import io.parley.engine.patterns.ChannelsAndTopics;
import io.parley.engine.runner.Scripts;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.security.Caller;
import io.parley.engine.store.Backend;
import io.parley.engine.store.Store;
import io.parley.engine.transport.Transport;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** One running broker, on a host's connections, transactions and threads. */
public final class Engine implements BrokerConnectionFactory, AutoCloseable {
    private final Store store;
    private final Dialogs dialogs;
    private final Activation activation;
    private final ChannelsAndTopics patterns;
    private final Housekeeper housekeeper;
    private final Scripts scripts;
    private final BrokerMonitor monitor;
    private final Diagnoser diagnoser;
    private final Admin admin;
    private final Transport transport;
    private final Backend.Relay relay;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Engine(Store store) {
        this.store = store;
        this.dialogs = new Dialogs(store, ChannelsAndTopics.CHANNELS);
        this.activation = new Activation(dialogs, this::createConnection);
        this.patterns = new ChannelsAndTopics(dialogs);
        this.housekeeper = new Housekeeper(store);
        this.transport = new Transport(dialogs);
        this.monitor = new BrokerMonitor(dialogs, activation, transport);
        this.relay = store.relay(monitor::poolSize);
        this.diagnoser = new Diagnoser(dialogs, monitor);
        this.scripts = new Scripts(
                dialogs,
                new Definitions(dialogs),
                this,
                op -> monitor.cluster(op).servers());
        this.admin = new Admin(dialogs, activation, scripts, diagnoser);
        BackgroundTasks.addTo(housekeeper, dialogs);
        activation.addChoresTo(housekeeper);
        patterns.addChoresTo(housekeeper);
        monitor.addChoresTo(housekeeper);
        store.chores().forEach((name, step) -> housekeeper.add(name, step::getAsBoolean));
        housekeeper.add("starting the transport", () -> {
            transport.poll();
            return false;
        });
    }

    /** Sets up or verifies the schema, and starts the background work. Call it outside a transaction. */
    public static Engine start(EngineSettings settings, Host host) {
        var engine = new Engine(Store.open(settings, host));
        try {
            engine.dialogs.copyDetector().look();
            engine.dialogs.requests().start();
            engine.transport.start();
            if (settings.housekeeping()) {
                if (engine.monitor.join()) {
                    engine.activation.suspectWaitingMessages();
                }
                engine.housekeeper.add("reporting to the other servers", engine.monitor::reportIfDue);
                engine.housekeeper.add("recording the trends", engine.monitor.trends()::recordIfDue);
                engine.housekeeper.start();
                engine.relay.start();
            }
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
        Log.STARTED.log(engine.store.catalog().broker().id(), engine.store.product(), settings.schema());
        return engine;
    }

    @Override
    public BrokerConnection createConnection() {
        return new EngineConnection(dialogs, activation, patterns, admin);
    }

    /** Checks a service program against the definitions, and delivers to it until its readers are closed. */
    public Readers activate(ReaderSettings settings, Program program) {
        return activation.activate(settings, program);
    }

    /**
     * Applies those of an application's scripts that have changed since it was last deployed, with {@code $(name)} filled
     * by the host. It never forces.
     *
     * @param sources in order, under names that stay the same; certificate files among them are not read as scripts
     */
    public void deploy(String application, List<ScriptSource> sources) {
        scripts.deploy(application, sources);
    }

    public Scripts scripts() {
        return scripts;
    }

    public BrokerMonitor monitor() {
        return monitor;
    }

    public Diagnoser diagnoser() {
        return diagnoser;
    }

    public TraceContext traceContext() {
        return dialogs.traceContext();
    }

    public Admin admin() {
        return admin;
    }

    public Browser browser() {
        return new Browser(dialogs);
    }

    public Definitions definitions() {
        return new Definitions(dialogs);
    }

    /** The connections to other brokers, for those who watch them. */
    public Transport transport() {
        return transport;
    }

    /** From now on, holds the callers that the host names to GRANT and DENY. */
    public void checkPermissions(Supplier<Caller> callers) {
        dialogs.permits().enforce(callers);
    }

    public BrokerClock clock() {
        return store.clock();
    }

    public Store store() {
        return store;
    }

    /** Does all background work that is due, on this thread. Call it outside a transaction. */
    public void runHousekeeping() {
        housekeeper.runAll();
    }

    /** Waits for the deliveries that are under way, and stops. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            Requests requests = dialogs.requests();
            try (requests;
                    store;
                    monitor;
                    relay;
                    transport;
                    housekeeper) {
                activation.close();
            }
        }
    }
}
