package io.parley.engine.activation;

import io.parley.BrokerConnection;
import io.parley.BrokerQueue;
import io.parley.engine.activation.background.Housekeeper;
import io.parley.engine.activation.binding.Handlers;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.LocalPermissions;
import io.parley.engine.dialog.change.LeasedQueues;
import io.parley.engine.model.definition.Queue;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** All that receives in one engine: the readers of service programs, and applications' own RECEIVE. */
public final class Activation implements AutoCloseable {
    private final Dialogs dialogs;
    private final Supplier<BrokerConnection> connections;
    private final WithheldGroups withheld = new WithheldGroups();
    private final LeasedGroups leasedGroups = new LeasedGroups();
    private final LeaseKeeper leaseKeeper;
    private final CrashRecovery recovery = new CrashRecovery();
    private final Map<Integer, RateLimit> rateLimits = new ConcurrentHashMap<>();
    private final List<Readers> active = new CopyOnWriteArrayList<>();

    /** The connections are what handlers get as a parameter. */
    public Activation(Dialogs dialogs, Supplier<BrokerConnection> connections) {
        this.dialogs = dialogs;
        this.connections = connections;
        this.leaseKeeper = new LeaseKeeper(dialogs);
    }

    public BrokerQueue queue(String name) {
        return new QueueHandle(dialogs, withheld, leasedGroups, name);
    }

    /** A server may have died in a handler, so the messages that wait now are suspects; see {@link CrashSuspects}. */
    public void suspectWaitingMessages() {
        recovery.suspectBefore(dialogs.call(op -> op.messages().nextArrival()));
    }

    /** Checks a program against the definitions, and starts reading for it. */
    public Readers activate(ReaderSettings settings, Program program) {
        Handlers handlers = Handlers.of(program.type());
        dialogs.store().isolation().requireReadCommitted("A service program");
        dialogs.run(op -> {
            LocalPermissions.executeAs(op.queue(settings.queue())).ifPresent(program::checkRunAs);
            handlers.checkAgainst(op.catalog());
        });
        if (handlers.leasedMethods().isEmpty()) {
            new LeasedQueues(dialogs).unmarkIfIdle(settings.queue());
        }
        var readers = new Readers(
                new ReaderContext(
                        dialogs,
                        withheld,
                        leasedGroups,
                        leaseKeeper,
                        this::rateLimit,
                        connections,
                        settings,
                        program,
                        handlers),
                recovery,
                active::remove);
        active.add(readers);
        readers.start();
        return readers;
    }

    /** The programs that are reading a queue in this server. */
    public List<Readers> readersOf(Queue queue) {
        return active.stream().filter(readers -> readers.reads(queue)).toList();
    }

    /** Whether this server's readers of a queue are waiting for its MAX_RATE. */
    public boolean waitsForRate(int queueId, Queue queue) {
        return queue.maxRate()
                .filter(rate -> rateLimit(queueId).isReached(rate))
                .isPresent();
    }

    public void addChoresTo(Housekeeper housekeeper) {
        housekeeper.add("renewing leases", leaseKeeper::renew);
        housekeeper.add("reporting the calls of queues with a rate", () -> {
            rateLimits.values().forEach(RateLimit::report);
            return false;
        });
    }

    private RateLimit rateLimit(int queueId) {
        return rateLimits.computeIfAbsent(queueId, id -> new RateLimit(dialogs, id));
    }

    @Override
    public void close() {
        active.forEach(Readers::stop);
        active.forEach(Readers::close);
    }
}
