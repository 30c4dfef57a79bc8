package io.parley.engine.store.derby;

import io.parley.engine.store.Crowds;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sides that have committed messages: those that are due by queue and urgency, the others by time. */
final class ReadyIndex {
    // Written out, since chained comparators cost several times as much, and these run under the mutex.
    static final Comparator<Readiness> BY_URGENCY = (one, other) -> one.priority() != other.priority()
            ? Integer.compare(other.priority(), one.priority())
            : byArrival(one, other);

    private final Map<UUID, Readiness> sides = new HashMap<>();
    private final Map<Integer, NavigableSet<Readiness>> due = new HashMap<>();
    private final NavigableSet<Readiness> asleep =
            new TreeSet<>(Comparator.comparingLong(Readiness::due).thenComparing(Readiness::handle));
    private final Map<Integer, Waiting> waiting = new HashMap<>();

    /** One queue's sides that have messages from their peers, for operators. */
    private static final class Waiting {
        final NavigableSet<Readiness> sides = new TreeSet<>(ReadyIndex::byArrival);
        long messages;
    }

    @Nullable
    Readiness get(UUID handle) {
        return sides.get(handle);
    }

    void set(UUID handle, @Nullable Readiness side) {
        Readiness old = side == null ? sides.remove(handle) : sides.put(handle, side);
        if (old != null && old.messages() > 0) {
            waitingIn(old.queueId()).sides.remove(old);
            waitingIn(old.queueId()).messages -= old.messages();
        }
        if (side != null && side.messages() > 0) {
            waitingIn(side.queueId()).sides.add(side);
            waitingIn(side.queueId()).messages += side.messages();
        }
        if (old != null && !asleep.remove(old)) {
            dueIn(old.queueId()).remove(old);
        }
        if (side != null) {
            (side.due() == 0 ? dueIn(side.queueId()) : asleep).add(side);
        }
    }

    /** Returns when the next side falls due; 0 if none will. */
    long ripen(long now) {
        while (!asleep.isEmpty() && asleep.first().due() <= now) {
            Readiness side = asleep.pollFirst();
            dueIn(side.queueId()).add(side);
        }
        return asleep.isEmpty() ? 0 : asleep.first().due();
    }

    NavigableSet<Readiness> dueIn(int queueId) {
        return due.computeIfAbsent(queueId, any -> new TreeSet<>(BY_URGENCY));
    }

    /** See {@link Crowds#depths}. */
    Map<Integer, Long> depths() {
        return waiting.entrySet().stream()
                .filter(queue -> queue.getValue().messages > 0)
                .collect(Collectors.toMap(Map.Entry::getKey, queue -> queue.getValue().messages));
    }

    /** See {@link Crowds#longestWaiting}. */
    Set<UUID> longestWaiting(int queueId, long arrival, int more) {
        Set<UUID> handles = dueIn(queueId).stream()
                .limit(more)
                .map(Readiness::handle)
                .collect(Collectors.toCollection(HashSet::new));
        int left = more;
        for (Readiness side : waitingIn(queueId).sides) {
            if (side.arrival() > arrival && left-- == 0) {
                break;
            }
            handles.add(side.handle());
        }
        return handles;
    }

    private static int byArrival(Readiness one, Readiness other) {
        return one.arrival() != other.arrival()
                ? Long.compare(one.arrival(), other.arrival())
                : one.handle().compareTo(other.handle());
    }

    private Waiting waitingIn(int queueId) {
        return waiting.computeIfAbsent(queueId, any -> new Waiting());
    }

    /** The first few that are due in each queue. */
    List<List<Readiness>> fronts(int depth) {
        return due.values().stream()
                .map(queue -> queue.stream().limit(depth).toList())
                .toList();
    }
}
