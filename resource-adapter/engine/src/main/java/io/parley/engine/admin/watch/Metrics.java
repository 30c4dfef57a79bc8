package io.parley.engine.admin.watch;

import io.parley.engine.admin.watch.MetricSet.Metric;
import io.parley.engine.admin.watch.Overview.QueueFigures;
import io.parley.engine.admin.watch.Overview.RouteFigures;
import io.parley.engine.model.Counter;
import io.parley.engine.model.FailureLog;
import io.parley.engine.model.Meters;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Route;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.store.Store;
import io.parley.engine.store.Wakeups;
import io.parley.engine.transport.ForwardedPacket;
import io.parley.engine.transport.Transport;
import io.parley.engine.transport.link.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Keeps an outlet supplied with the figures of the broker and of each queue and route, as those come and go. */
public final class Metrics implements AutoCloseable {
    private final Store store;
    private final BrokerMonitor monitor;
    private final Transport transport;
    private final MetricSet.Outlet outlet;
    private final IntConsumer listener = this::heard;
    private final FailureLog failureLog = new FailureLog("publishing metrics");
    private final Map<Integer, Runnable> published = new HashMap<>();
    private boolean closed;

    Metrics(Store store, BrokerMonitor monitor, Transport transport, MetricSet.Outlet outlet) {
        this.transport = transport;
        this.store = store;
        this.monitor = monitor;
        this.outlet = outlet;
    }

    void start() {
        store.wakeups().listen(listener);
        heard(Wakeups.DEFINITIONS);
    }

    @Override
    public synchronized void close() {
        closed = true;
        store.wakeups().stopListening(listener);
        published.values().forEach(Runnable::run);
        published.clear();
    }

    synchronized boolean isClosed() {
        return closed;
    }

    private void heard(int rung) {
        if (rung == Wakeups.DEFINITIONS) {
            try {
                follow();
                failureLog.succeeded();
            } catch (RuntimeException e) {
                failureLog.failed(e);
            }
        }
    }

    private synchronized void follow() {
        if (closed) {
            return;
        }
        Catalog catalog = store.catalog();
        Map<Integer, Supplier<MetricSet>> wanted = new HashMap<>(Map.of(0, this::ofBroker));
        catalog.all(ObjectKind.QUEUE, Queue.class).stream()
                .filter(queue -> !BuiltIns.isFixed(queue.key()))
                .forEach(queue -> wanted.put(
                        catalog.id(queue.key()), () -> ofQueue(catalog.nameOf(queue), catalog.id(queue.key()))));
        catalog.all(ObjectKind.ROUTE, Route.class).stream()
                .filter(route -> !route.isLocal())
                .forEach(route -> wanted.put(catalog.id(route.key()), () -> ofRoute(route.name())));
        for (Integer id : List.copyOf(published.keySet())) {
            if (!wanted.containsKey(id)) {
                Objects.requireNonNull(published.remove(id)).run();
            }
        }
        wanted.forEach((id, set) -> published.computeIfAbsent(id, any -> outlet.publish(set.get())));
    }

    private MetricSet ofBroker() {
        Meters meters = store.meters();
        List<Metric> metrics = new ArrayList<>();
        for (Counter counter : Counter.values()) {
            metrics.add(new Metric(
                    counter.name().toLowerCase(Locale.ROOT).replace('_', '.'),
                    counter.description(),
                    true,
                    () -> meters.total(counter)));
        }
        IntStream.rangeClosed(1, Meters.PRIORITIES)
                .forEach(priority -> metrics.add(new Metric(
                        "enqueued.p" + priority,
                        "Messages put in queues at priority " + priority,
                        true,
                        () -> meters.enqueuedAtPriority(priority))));
        metrics.add(new Metric(
                "tasks.running",
                "Readers at work in this server",
                false,
                () -> monitor.own().tasks().size()));
        metrics.add(new Metric(
                "connections.open",
                "This server's connections to other brokers",
                false,
                () -> monitor.own().connections().size()));
        metrics.add(new Metric(
                "forwarded.pending",
                "Packets that this server holds for forwarding",
                false,
                () -> transport.forwarding().size()));
        metrics.add(new Metric(
                "forwarded.pending.bytes",
                "Their size",
                false,
                () -> transport.forwarding().stream()
                        .mapToLong(ForwardedPacket::bytes)
                        .sum()));
        metrics.add(new Metric(
                "transport.bytes.unwritten",
                "Bytes of packets that wait for other brokers' sockets",
                false,
                () -> ofConnections(Link.Status::unwritten)));
        metrics.add(new Metric(
                "transport.bytes.unstored",
                "Bytes of packets that have been read, and wait to be stored",
                false,
                () -> ofConnections(Link.Status::unconsumed)));
        metrics.add(new Metric(
                "transmission.depth",
                "Messages in the transmission queue",
                false,
                () -> monitor.overview().transmissionDepth()));
        metrics.add(new Metric(
                "transmission.oldest.age.seconds",
                "The age of the oldest of them",
                false,
                () -> monitor.overview().transmissionAgeMillis() / 1000));
        metrics.add(new Metric("forwarded", "Packets forwarded", true, transport::forwardedTotal));
        for (SecurityAudit.Kind kind : SecurityAudit.Kind.values()) {
            metrics.add(new Metric(
                    "audit." + kind.name().toLowerCase(Locale.ROOT).replace('_', '.'),
                    "Decisions of kind " + kind + " about other brokers",
                    true,
                    () -> transport.audit().total(kind)));
        }
        return new MetricSet("broker", "", metrics);
    }

    private long ofConnections(ToLongFunction<Link.Status> figure) {
        return transport.connections().stream().mapToLong(figure).sum();
    }

    private MetricSet ofQueue(String name, int id) {
        Meters.OfQueue meter = store.meters().queue(id);
        Function<ToLongFunction<QueueFigures>, LongSupplier> read = figure -> () -> monitor.overview().queues().stream()
                .filter(queue -> queue.name().equals(name))
                .mapToLong(figure)
                .sum();
        return new MetricSet(
                "queue",
                name,
                List.of(
                        new Metric("depth", "Messages in the queue", false, read.apply(QueueFigures::depth)),
                        new Metric(
                                "oldest.age.seconds",
                                "The age of its oldest message",
                                false,
                                read.apply(queue -> queue.oldestAgeMillis() / 1000)),
                        new Metric(
                                "enabled",
                                "1 if its STATUS is ON",
                                false,
                                read.apply(queue -> queue.enabled() ? 1 : 0)),
                        new Metric(
                                "waiting.to.enter",
                                "Messages for it in the transmission queue",
                                false,
                                read.apply(QueueFigures::waitingToEnter)),
                        new Metric("parked", "Parked messages", false, read.apply(QueueFigures::parked)),
                        new Metric(
                                "dead.letters",
                                "Dead letters filed under it",
                                false,
                                read.apply(QueueFigures::deadLetters)),
                        new Metric(
                                "readers",
                                "Readers at work on it in all servers",
                                false,
                                read.apply(QueueFigures::readers)),
                        new Metric("enqueued", "Messages that this server has put in it", true, meter.enqueued::sum),
                        new Metric(
                                "received", "Messages that this server has taken from it", true, meter.received::sum)));
    }

    private MetricSet ofRoute(String name) {
        Function<ToLongFunction<RouteFigures>, LongSupplier> read = figure -> () -> monitor.overview().routes().stream()
                .filter(route -> route.name().equals(name))
                .mapToLong(figure)
                .sum();
        return new MetricSet(
                "route",
                name,
                List.of(
                        new Metric(
                                "depth",
                                "Messages in the transmission queue that go by the route",
                                false,
                                read.apply(RouteFigures::depth)),
                        new Metric(
                                "oldest.age.seconds",
                                "The age of the oldest of them",
                                false,
                                read.apply(route -> route.oldestAgeMillis() / 1000))));
    }
}
