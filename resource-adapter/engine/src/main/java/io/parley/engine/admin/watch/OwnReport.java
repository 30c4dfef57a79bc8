package io.parley.engine.admin.watch;

import io.parley.engine.activation.Activation;
import io.parley.engine.activation.Readers;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.Meters;
import io.parley.engine.model.Reason;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.Stall;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.Store;
import io.parley.engine.transport.Transport;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Says what this server is doing, from memory alone. */
final class OwnReport {
    private static final long HOLD_WORTH_TELLING_MILLIS = 5000;
    private static final int MOST_HOLDS = 200;

    private final UUID id = UUID.randomUUID();
    private final Dialogs dialogs;
    private final Transport transport;
    private final Store store;
    private final Activation activation;
    private final long startedAt;
    private final List<Supplier<List<Stall>>> sources = new CopyOnWriteArrayList<>();
    private volatile IntSupplier poolSize = () -> 0;

    /** Looked up at first use, which can take a while. */
    private static final class Machine {
        static final String NAME = name();

        private static String name() {
            try {
                return InetAddress.getLocalHost().getHostName();
            } catch (UnknownHostException e) {
                return "localhost";
            }
        }
    }

    OwnReport(Dialogs dialogs, Activation activation, Transport transport) {
        this.dialogs = dialogs;
        this.transport = transport;
        this.store = dialogs.store();
        this.activation = activation;
        this.startedAt = store.clock().millis();
    }

    UUID id() {
        return id;
    }

    void setPoolSize(IntSupplier size) {
        poolSize = size;
    }

    void addStalls(Supplier<List<Stall>> source) {
        sources.add(source);
    }

    int poolSize() {
        return poolSize.getAsInt();
    }

    ServerReport now() {
        Catalog catalog = store.catalog();
        List<ServerReport.Reading> queues = new ArrayList<>();
        List<ServerReport.Task> tasks = new ArrayList<>();
        List<Stall> stalls = new ArrayList<>();
        sources.forEach(source -> stalls.addAll(source.get()));
        for (Queue queue : catalog.all(ObjectKind.QUEUE, Queue.class)) {
            int queueId = catalog.id(queue.key());
            List<Readers> programs = activation.readersOf(queue);
            ServerReport.Reading reading = reading(queueId, programs);
            if (!reading.equals(new ServerReport.Reading(queueId, "", 0, 0, 0, 0, 0, 0, 0))) {
                queues.add(reading);
            }
            programs.forEach(readers -> stalls.addAll(stalls(queueId, readers)));
            programs.forEach(readers -> readers.tasks()
                    .forEach((thread, since) -> tasks.add(new ServerReport.Task(
                            queueId, thread.getId(), readers.program().getName(), since))));
        }
        List<ServerReport.Hold> holds =
                store.holders().since(store.clock().millis() - HOLD_WORTH_TELLING_MILLIS).stream()
                        .limit(MOST_HOLDS)
                        .toList();
        var network = new TransportReport(transport, dialogs.security().principals(catalog), catalog);
        String trouble = transport.trouble().map(Reason::toString).orElse(null);
        return new ServerReport(
                new ServerReport.Identity(id, name(), startedAt, poolSize.getAsInt(), trouble),
                queues,
                tasks,
                holds,
                network.connections(),
                network.forwarded(),
                network.refusals(),
                stalls);
    }

    private List<Stall> stalls(int queueId, Readers readers) {
        List<Stall> found = new ArrayList<>();
        readers.failure()
                .ifPresent(cause -> found.add(new Stall(
                        Stall.Kind.READERS_FAILING, queueId, readers.program().getName(), cause, 0)));
        // The thread is pooled, so a time-out from before this reader's start was another's.
        readers.tasks()
                .forEach((thread, began) -> store.holders()
                        .timedOut(thread)
                        .filter(since -> since >= began)
                        .ifPresent(since -> found.add(new Stall(
                                Stall.Kind.HANDLER_OVERDUE,
                                queueId,
                                "'" + thread.getName() + "' #" + thread.getId(),
                                "",
                                since))));
        return found;
    }

    private ServerReport.Reading reading(int queueId, List<Readers> programs) {
        Meters.OfQueue meter = store.meters().queue(queueId);
        return new ServerReport.Reading(
                queueId,
                programs.stream().map(readers -> readers.program().getName()).collect(Collectors.joining(" ")),
                programs.stream()
                        .mapToInt(readers -> readers.settings().maxReaders())
                        .sum(),
                store.wakeups().bell(queueId).waiters(),
                meter.enqueued.sum(),
                meter.received.sum(),
                meter.polledAt.get(),
                meter.emptyAt.get(),
                meter.activatedAt.get());
    }

    private String name() {
        return ProcessHandle.current().pid() + "@"
                + store.host().words().serverName().orElseGet(() -> Machine.NAME);
    }
}
