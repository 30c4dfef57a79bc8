package io.parley.engine.admin.browse;

import io.parley.Side;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What one side of a dialog has sent, in the order of the numbers: the messages that were found, and the gaps between. */
final class DialogDirection {
    /**
     * A step, with when it happened. Neither figure falls from one step to the next.
     *
     * @param arrival as in {@link BrowsedMessage}
     */
    record Timed(long at, long arrival, DialogHistory.Step step) {}

    private record Span(long first, long end) {}

    private final Side sender;
    private final SortedMap<Long, BrowsedMessage> numbered = new TreeMap<>();
    private final Map<Long, Set<MessageLocation>> copies = new HashMap<>();
    private final Map<Long, Long> firstArrivals = new HashMap<>();
    private final Map<MessageLocation, BrowsedMessage> outOfBand = new HashMap<>();
    private final List<Span> leftOut = new ArrayList<>();

    DialogDirection(Side sender) {
        this.sender = sender;
    }

    /** Of several copies of a message, the one that is still under way is shown. */
    void add(BrowsedMessage message) {
        if (!message.isInSequence()) {
            outOfBand.put(message.location(), message);
            return;
        }
        long sequence = message.envelope().sequence();
        numbered.merge(sequence, message, (one, other) -> one.location().area() == MessageArea.RETAINED ? other : one);
        copies.computeIfAbsent(sequence, any -> new HashSet<>()).add(message.location());
        if (message.arrival() > 0) {
            firstArrivals.merge(sequence, message.arrival(), Math::min);
        }
    }

    /** Stored messages from the number {@code first} to just before {@code end} have not been read. */
    void leaveOut(long first, long end) {
        leftOut.add(new Span(first, end));
    }

    /** @param total how many messages the side is known to have sent */
    List<Timed> inOrder(long total) {
        List<Timed> steps = new ArrayList<>();
        long next = 0;
        long at = 0;
        long arrival = 0;
        for (BrowsedMessage message : numbered.values()) {
            long sequence = message.envelope().sequence();
            if (sequence > next) {
                steps.add(new Timed(at, arrival, gap(next, sequence)));
            }
            at = Math.max(at, message.envelope().enqueuedAt());
            arrival = firstArrivals.containsKey(sequence) ? Math.max(arrival, firstArrivals.get(sequence)) : 0;
            steps.add(new Timed(
                    at, arrival, new DialogHistory.Stored(sender, message, copies.getOrDefault(sequence, Set.of()))));
            next = sequence + 1;
        }
        if (total > next) {
            steps.add(new Timed(at, arrival, gap(next, total)));
        }
        return steps;
    }

    /** The timers that have fired, and the broker's own Errors. */
    List<Timed> outOfBand() {
        return outOfBand.values().stream()
                .map(message -> new Timed(
                        message.time(), 0, new DialogHistory.Stored(sender, message, Set.of(message.location()))))
                .toList();
    }

    private DialogHistory.Gap gap(long first, long end) {
        boolean stored = leftOut.stream().anyMatch(span -> Math.max(first, span.first) < Math.min(end, span.end));
        return new DialogHistory.Gap(sender, first, end - first, stored);
    }
}
