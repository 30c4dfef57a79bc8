package io.parley.engine.transport;

import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.Reason;
import io.parley.engine.model.RecentMap;
import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.store.transport.TransmissionTable;
import io.parley.engine.transport.link.PeerConnection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** One lane's flights, and the order in which they get their turn. Only the lane's thread touches them. */
final class Flights {
    /** Beyond this, flights that fail are left to the next sweep. */
    private static final int MANY = 25_000;

    /** How long a wait makes up for one level of priority. */
    private static final long MILLIS_PER_LEVEL = 1000;

    private static final int MANY_LANDED = 2500;

    private record Turn(long rank, long number, Flight flight) {}

    private final TransportContext context;
    private final PeerProgress progress = new PeerProgress();
    private final Map<UUID, Flight> all = new HashMap<>();
    private final Map<UUID, Turn> queued = new HashMap<>();
    private final PriorityQueue<Turn> due =
            new PriorityQueue<>(Comparator.comparingLong(Turn::rank).thenComparingLong(Turn::number));
    private final List<Turn> stalled = new ArrayList<>();
    // Where deleting goes on for sides that had nothing left. From the start, it would pass over all their dead rows.
    private final Map<UUID, Long> landed = new RecentMap<>(MANY_LANDED);
    private long turns;

    Flights(TransportContext context) {
        this.context = context;
    }

    /** There may be something to do for a side. */
    Flight wake(UUID handle, int priority) {
        Flight flight = all.computeIfAbsent(handle, any -> {
            var fresh = new Flight(handle, priority, context.settings(), progress);
            fresh.setSettled(Objects.requireNonNullElse(landed.remove(handle), 0L));
            return fresh;
        });
        enqueue(flight);
        return flight;
    }

    /** A sweep has found a side waiting. */
    void found(TransmissionTable.Waiting waiting) {
        Flight known = all.get(waiting.handle());
        (known != null && known.isWaiting() ? known : wake(waiting.handle(), waiting.priority()))
                .setShownStatus(waiting.status());
    }

    void acknowledge(UUID handle, DialogPosition received) {
        Optional.ofNullable(all.get(handle)).ifPresent(flight -> flight.acknowledge(received, context.now()));
    }

    /** A broker has said that it would take the dialog. */
    void answered(UUID handle, PeerConnection from, UUID broker) {
        Optional.ofNullable(all.get(handle))
                .filter(flight -> flight.answered(from, broker, context.now()))
                .ifPresent(this::enqueue);
    }

    void notice(UUID handle, Reason reason) {
        Optional.ofNullable(all.get(handle)).ifPresent(flight -> {
            flight.noticed(reason);
            enqueue(flight);
        });
    }

    /** Gives a turn to those whose packets seem lost. */
    void wakeOverdue() {
        long now = context.now();
        for (Flight flight : all.values().stream()
                .filter(one -> one.isOverdue(now) && !queued.containsKey(one.handle()))
                .toList()) {
            if (context.isSender() && all.size() <= MANY) {
                enqueue(flight);
            } else {
                all.remove(flight.handle());
            }
        }
    }

    /** Gives those that found no room, or their group locked, the place that they had. */
    void resumeStalled() {
        due.addAll(stalled.stream()
                .filter(turn -> turn.flight.equals(all.get(turn.flight.handle())))
                .filter(turn -> queued.putIfAbsent(turn.flight.handle(), turn) == null)
                .toList());
        stalled.clear();
    }

    /** Offers turns, most urgent first, for as long as the condition holds. */
    void serve(BooleanSupplier condition, Function<Flight, Outbound.Next> attend) {
        List<Flight> again = new ArrayList<>();
        while (!due.isEmpty() && condition.getAsBoolean()) {
            Turn turn = due.remove();
            Flight flight = turn.flight;
            queued.remove(flight.handle());
            switch (attend.apply(flight)) {
                case AGAIN -> again.add(flight);
                case STALLED -> stalled.add(turn);
                case WAIT -> {}
                case DONE -> land(flight);
            }
        }
        again.forEach(this::enqueue);
    }

    boolean hasDue() {
        return !due.isEmpty();
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    /** After a transaction has failed, nothing here can be trusted. */
    void clear() {
        all.clear();
        queued.clear();
        due.clear();
        stalled.clear();
        landed.clear();
    }

    private void land(Flight flight) {
        if (all.remove(flight.handle(), flight) && flight.settled() > 0) {
            landed.put(flight.handle(), flight.settled());
        }
    }

    private void enqueue(Flight flight) {
        queued.computeIfAbsent(flight.handle(), any -> {
            int level = context.store().catalog().broker().honorPriority()
                    ? flight.priority()
                    : BrokerPriority.DEFAULT_LEVEL;
            var turn = new Turn(context.now() - level * MILLIS_PER_LEVEL, turns++, flight);
            due.add(turn);
            return turn;
        });
    }
}
