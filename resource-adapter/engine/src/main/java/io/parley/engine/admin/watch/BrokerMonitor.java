package io.parley.engine.admin.watch;

import io.parley.engine.activation.Activation;
import io.parley.engine.activation.background.Housekeeper;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.Stall;
import io.parley.engine.store.Store;
import io.parley.engine.transport.Transport;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One server's view of the broker and of the other servers, and its reports to them. */
public final class BrokerMonitor implements AutoCloseable {
    private static final long LEAST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(900);
    private static final long HEARTBEAT_MILLIS = ServerReport.SILENCE_MILLIS / 3;

    private final Dialogs dialogs;
    private final Store store;
    private final Transport transport;
    private final OwnReport own;
    private final Progress progress;
    private final Trends trends;
    private final CachedFigure<TableCounts> census;
    private final CachedFigure<Overview> overview;
    private final List<Metrics> published = new CopyOnWriteArrayList<>();
    private @Nullable ServerReport written;
    private long writtenAt;
    private long lookedAt = System.nanoTime() - LEAST_PAUSE_NANOS;

    public BrokerMonitor(Dialogs dialogs, Activation activation, Transport transport) {
        this.transport = transport;
        this.dialogs = dialogs;
        this.store = dialogs.store();
        this.own = new OwnReport(dialogs, activation, transport);
        this.progress = new Progress(dialogs, activation);
        this.trends = new Trends(dialogs, this::overviewNow);
        this.census = new CachedFigure<>(Duration.ZERO, () -> dialogs.call(TableCounts::take));
        this.overview = new CachedFigure<>(Duration.ofMillis(250), () -> overview(census.get()));
    }

    /** Has the housekeeper look for work that stands still, and tells of that and of its own setbacks. */
    public void addChoresTo(Housekeeper housekeeper) {
        housekeeper.add("looking for work that stands still", progress);
        addStalls(progress::stalls);
        addStalls(() -> housekeeper.setbacks().stream()
                .map(setback -> new Stall(
                        setback.hung() ? Stall.Kind.WORK_HUNG : Stall.Kind.WORK_FAILING,
                        0,
                        setback.chore(),
                        setback.cause(),
                        setback.since()))
                .toList());
    }

    /** Adds to this server's reports. The source is asked every second, and must answer from memory. */
    public void addStalls(Supplier<List<Stall>> source) {
        own.addStalls(source);
    }

    /** The figures of a moment ago, or longer if they take long to count. It is cheap to ask often. */
    public Overview overview() {
        return overview.get();
    }

    /** The figures, counted now. */
    public Overview overviewNow() {
        return overview(dialogs.call(TableCounts::take));
    }

    /** Who talks to whom. It reads every side and every message. */
    public List<PairFigures> pairs() {
        return dialogs.call(PairFigures::all);
    }

    /** By name. It costs what {@link #pairs} does, if there are any. */
    public List<TopicFigures> topics() {
        return dialogs.call(TopicFigures::all);
    }

    /** By name. */
    public List<ScheduleFigures> schedules() {
        return dialogs.call(ScheduleFigures::all);
    }

    public Trends trends() {
        return trends;
    }

    /** This server as it is, and the others as they last reported. An engine that is only a tool counts while it reads. */
    public Cluster cluster(Operation op) {
        ServerReport mine = own.now();
        boolean counts = store.settings().housekeeping()
                || !mine.queues().isEmpty()
                || !mine.holds().isEmpty();
        return new Cluster(Stream.concat(
                        counts ? Stream.of(mine) : Stream.empty(),
                        op.storage().servers().others(own.id(), op.now()).stream())
                .toList());
    }

    /** Tells how many connections the datasource gives at most, or 0 if that is not known. It is asked every second. */
    public void setPoolSize(IntSupplier size) {
        own.setPoolSize(size);
    }

    public int poolSize() {
        return own.poolSize();
    }

    /** Lets messages carry OpenTelemetry's trace context, if the host has its API. */
    public void carryTraces() {
        try {
            OpenTelemetryTracer.install(dialogs.traceContext());
        } catch (NoClassDefFoundError absent) {
            // Then no application here has a trace to carry.
        }
    }

    /** Shows the figures at an outlet until the result or the engine is closed. */
    public Metrics publish(MetricSet.Outlet outlet) {
        var metrics = new Metrics(store, this, transport, outlet);
        published.removeIf(Metrics::isClosed);
        published.add(metrics);
        metrics.start();
        return metrics;
    }

    ServerReport own() {
        return own.now();
    }

    /**
     * Makes this server's first report, by which the next to start will know of its crash. Returns whether another may
     * have crashed.
     */
    public boolean join() {
        boolean others = dialogs.call(op -> op.storage().servers().hasOthers(own.id()));
        report();
        return others;
    }

    /** A step of background work: reports if there is news, or the last report is getting old. */
    public synchronized boolean reportIfDue() {
        if (System.nanoTime() - lookedAt >= LEAST_PAUSE_NANOS) {
            lookedAt = System.nanoTime();
            if (store.clock().millis() - writtenAt >= HEARTBEAT_MILLIS
                    || !own.now().equals(written)) {
                report();
            }
        }
        return false;
    }

    /** Tells the other servers and the SQL views what this one is doing. Call it outside a transaction. */
    public synchronized void report() {
        ServerReport report = own.now();
        writtenAt = dialogs.call(op -> {
            if (written == null) {
                op.storage().servers().deleteLongGone(own.id(), op.now());
            }
            op.storage().servers().write(report, op.now());
            return op.now();
        });
        written = report;
    }

    /** Withdraws this server's report, and adds its last seconds to the trends. */
    @Override
    public synchronized void close() {
        published.forEach(Metrics::close);
        try {
            if (written != null) {
                dialogs.run(op -> op.storage().servers().delete(own.id()));
                trends.recordTheRest();
            }
        } catch (RuntimeException e) {
            // The datasource has gone first. The report stops counting by itself.
        }
        written = null;
    }

    private Overview overview(TableCounts counted) {
        return dialogs.call(op -> counted.overview(op.catalog(), cluster(op), store.product(), op.now()));
    }
}
