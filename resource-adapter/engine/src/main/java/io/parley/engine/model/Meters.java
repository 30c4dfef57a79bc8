package io.parley.engine.model;

import io.parley.Side;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Service;
import io.parley.engine.model.trend.Activity;
import io.parley.engine.model.trend.ServicePair;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** One server's counters. */
public final class Meters {
    public static final int PRIORITIES = 10;

    /** One queue's part. The times are by the broker's clock, and 0 for never. */
    public static final class OfQueue {
        public final LongAdder enqueued = new LongAdder();
        public final LongAdder received = new LongAdder();
        public final LongAdder failed = new LongAdder();
        public final LongAdder calls = new LongAdder();
        public final LongAdder callNanos = new LongAdder();

        /** When an application last ran RECEIVE or GET CONVERSATION GROUP on it. */
        public final AtomicLong polledAt = new AtomicLong();

        /** When a search last found nothing. */
        public final AtomicLong emptyAt = new AtomicLong();

        public final AtomicLong activatedAt = new AtomicLong();
    }

    /** The sides that one service of this broker has in its dialogs with another service. */
    public record Sides(Side side, int serviceId, String farService) {
        /** Empty if the service has been dropped. */
        public Optional<ServicePair> pair(Catalog catalog) {
            return catalog.find(serviceId, Service.class)
                    .map(service -> side == Side.INITIATOR
                            ? new ServicePair(service.name(), farService)
                            : new ServicePair(farService, service.name()));
        }
    }

    private final Map<Sides, Long> traffic = new ConcurrentHashMap<>();
    private final Map<Counter, LongAdder> counters = new EnumMap<>(Counter.class);
    private final LongAdder[] byPriority =
            Stream.generate(LongAdder::new).limit(PRIORITIES + 1).toArray(LongAdder[]::new);
    private final Map<Integer, OfQueue> queues = new ConcurrentHashMap<>();

    public Meters() {
        EnumSet.allOf(Counter.class).forEach(counter -> counters.put(counter, new LongAdder()));
    }

    public void add(Counter counter, long count) {
        Objects.requireNonNull(counters.get(counter)).add(count);
    }

    public long total(Counter counter) {
        return Objects.requireNonNull(counters.get(counter)).sum();
    }

    public long enqueuedAtPriority(int priority) {
        return byPriority[priority].sum();
    }

    public OfQueue queue(int queueId) {
        OfQueue known = queues.get(queueId);
        return known != null ? known : queues.computeIfAbsent(queueId, any -> new OfQueue());
    }

    public void enqueued(StoredSide to, int count) {
        add(Counter.MESSAGES_ENQUEUED, count);
        add(to.standing().farIsLocal() ? Counter.LOCAL_MESSAGES_ENQUEUED : Counter.TRANSPORT_MESSAGES_ENQUEUED, count);
        byPriority[to.terms().priority()].add(count);
        queue(to.queueId()).enqueued.add(count);
        passed(to, count);
    }

    /** Messages have arrived for a side, or another broker has acknowledged some that it sent. */
    public void passed(StoredSide side, int count) {
        var sides =
                new Sides(side.side(), side.terms().serviceId(), side.terms().farService());
        if (traffic.size() < Activity.MOST_PAIRS || traffic.containsKey(sides)) {
            traffic.merge(sides, (long) count, Long::sum);
        }
    }

    /** How many messages have passed since the last call. */
    public Map<Sides, Long> takeTraffic() {
        Map<Sides, Long> taken = new HashMap<>();
        traffic.keySet()
                .forEach(sides -> taken.merge(sides, Objects.requireNonNullElse(traffic.remove(sides), 0L), Long::sum));
        return taken;
    }

    public void called(int queueId, long nanos) {
        OfQueue queue = queue(queueId);
        queue.calls.increment();
        queue.callNanos.add(nanos);
    }

    public void received(int queueId, int count) {
        add(Counter.MESSAGES_RECEIVED, count);
        queue(queueId).received.add(count);
    }
}
