package io.parley.engine.store.dispatch;

import io.parley.engine.model.StoredSide;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction has done to the fronts of queues. Its own searches go by that at once, and the dispatcher gets it
 * at the commit. A time-out ends the transaction on another thread.
 */
public final class TransactionHints {

    /** What a holder has left a side with. */
    private record Settled(
            int queueId, long expected, @Nullable Hint next) {}

    private final Dispatcher dispatcher;
    private final Set<UUID> held = new HashSet<>();
    private final Set<UUID> reserved = new HashSet<>();
    private final Map<UUID, Settled> settled = new HashMap<>();
    private final Map<UUID, Arrival> arrived = new HashMap<>();
    private final Hints own = new Hints();

    /** For the start of each timed range, the earliest position in it that the transaction has filed a message at. */
    private final Map<Position, Position> timed = new HashMap<>();

    /** The queues of which the transaction has changed more sides than are worth remembering. */
    private final Set<Integer> overflowed = new HashSet<>();

    /** No later than the transaction's first read of a side that it holds. */
    private long heldSince = System.nanoTime();

    private long askedAt = heldSince;
    private boolean over;

    public TransactionHints(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    /** The transaction has locked a group. */
    public synchronized void holds(UUID groupId) {
        heldSince = held.isEmpty() ? askedAt : heldSince;
        if (!over && held.size() < QueueHints.CAPACITY && held.add(groupId)) {
            dispatcher.hold(groupId, this);
        }
    }

    /** It has added messages for a side, of which the first is due. */
    public synchronized void arrived(Arrival arrival) {
        Hint first = arrival.first();
        if (hasRoomFor(first.side(), arrived)) {
            arrived.merge(first.handle(), arrival, Arrival::plus);
            if (own.of(first.handle()) == null) {
                own.put(first);
            }
        }
    }

    /** As the holder of a side, it has seen what is ready there now: this message, or none. */
    public synchronized void settled(StoredSide side, @Nullable Hint next) {
        own.remove(side.handle());
        if (hasRoomFor(side, settled)) {
            arrived.remove(side.handle());
            settled.put(
                    side.handle(), new Settled(side.queueId(), side.counters().receive(), next));
            if (next != null) {
                own.put(next);
            }
        }
    }

    /** It has filed a message under a time, which a cursor may have passed by the commit. */
    public synchronized void filed(StoredSide side, long due) {
        var start = Position.startOf(side.queueId(), side.terms().priority(), true);
        timed.merge(start, start.at(due, 0), (one, other) -> one.isBefore(other) ? one : other);
    }

    /** Call once others can see the transaction's rows and lock its groups, and before they are woken. */
    public synchronized void finish(boolean committed) {
        over = true;
        if (committed) {
            settled.forEach((handle, left) ->
                    dispatcher.queue(left.queueId).settled(handle, left.expected, left.next, heldSince));
            arrived.values()
                    .forEach(arrival ->
                            dispatcher.queue(arrival.first().side().queueId()).arrived(arrival));
            timed.values().forEach(from -> dispatcher.queue(from.queueId()).filed(from));
        } else {
            // A read may have passed over the messages that have now come back.
            settled.values().forEach(left -> dispatcher.lookAgain(left.queueId));
        }
        overflowed.forEach(dispatcher::lookAgain);
        held.forEach(groupId -> dispatcher.release(groupId, this));
        reserved.forEach(groupId -> dispatcher.release(groupId, this));
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    synchronized boolean reserve(UUID groupId) {
        if (!over && !dispatcher.reserve(groupId, this)) {
            return false;
        }
        reserved.add(groupId);
        askedAt = System.nanoTime();
        return true;
    }

    /** Lets others have a group that the transaction has reserved, unless it has locked it. */
    synchronized void giveBack(UUID groupId) {
        if (reserved.remove(groupId) && !held.contains(groupId)) {
            dispatcher.release(groupId, this);
        }
    }

    synchronized @Nullable Hint first(Predicate<Hint> wanted) {
        return own.first(wanted);
    }

    synchronized boolean hasChangedAny() {
        return !(settled.isEmpty() && arrived.isEmpty() && timed.isEmpty());
    }

    /** Whether the dispatcher's hint for a side does not hold for this transaction. Only its own thread asks. */
    boolean hasSettled(UUID handle) {
        return settled.containsKey(handle);
    }

    /** Keeps a hint that was read in this transaction, and returns true, if others cannot see the same. */
    synchronized boolean keepIfOwn(Hint read) {
        boolean isOwn = settled.containsKey(read.handle());
        if (isOwn) {
            own.put(read);
        }
        return isOwn;
    }

    /** Forgets a hint, and returns true, if it was one of the transaction's own. */
    synchronized boolean dropIfOwn(Hint missed) {
        boolean isOwn = missed.equals(own.of(missed.handle()));
        if (isOwn) {
            own.remove(missed.handle());
        }
        return isOwn;
    }

    private boolean hasRoomFor(StoredSide side, Map<UUID, ?> sides) {
        if (sides.size() < QueueHints.CAPACITY || sides.containsKey(side.handle())) {
            return true;
        }
        overflowed.add(side.queueId());
        return false;
    }
}
