package io.parley.engine.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The front of what waits for one side of a dialog, and the rule for what of it can be received.
 *
 * <p>A failed message holds the whole dialog. A delayed one holds the messages behind it, an Error among them, but
 * no timer. Timers and the expiry Error are ordinary messages, stored early with a delay.
 *
 * @param outOfBand all of those, oldest first
 * @param inOrder the first of the others
 */
public record Inbox(Endpoint endpoint, List<StoredMessage> outOfBand, List<StoredMessage> inOrder) {
    /** Where an Error stands among the messages that were sent before it. */
    public enum ErrorOrder {
        FIRST,
        LAST
    }

    /** When the dialog next has something to receive, and the arrival order of that message. */
    public record Front(long due, long arrival) {}

    private static final Comparator<Front> EARLIEST =
            Comparator.comparingLong(Front::due).thenComparingLong(Front::arrival);

    /** Sorts a dialog's rows. Those that come in order must be given in order. */
    public static Inbox of(Endpoint endpoint, List<StoredMessage> rows) {
        List<StoredMessage> outOfBand = new ArrayList<>();
        List<StoredMessage> inOrder = new ArrayList<>();
        for (StoredMessage row : rows) {
            (row.isOutOfBand() ? outOfBand : inOrder).add(row);
        }
        outOfBand.sort(Comparator.comparingLong(StoredMessage::arrival));
        return new Inbox(endpoint, outOfBand, inOrder);
    }

    public List<StoredMessage> all() {
        return Stream.concat(inOrder.stream(), outOfBand.stream()).toList();
    }

    /** The message at this place, if it is one that could be received next. */
    public Optional<StoredMessage> at(long place) {
        return candidates().stream().filter(message -> message.place() == place).findFirst();
    }

    public Optional<Front> front() {
        Front earliest = null;
        for (StoredMessage message : candidates()) {
            var front = new Front(due(message), message.arrival());
            earliest = earliest == null || EARLIEST.compare(front, earliest) < 0 ? front : earliest;
        }
        return earliest == null
                ? Optional.empty()
                : Optional.of(new Front(Math.max(earliest.due, hold()), earliest.arrival));
    }

    /**
     * Up to {@code max} messages that can be received now, in the order to receive them in. The inbox must have been
     * read with at least that limit.
     */
    public List<StoredMessage> ready(long now, ErrorOrder order, int max) {
        if (hold() > now) {
            return List.of();
        }
        List<StoredMessage> timers = new ArrayList<>();
        List<StoredMessage> errors = new ArrayList<>();
        List<StoredMessage> others = new ArrayList<>();
        for (StoredMessage message : outOfBand) {
            if (due(message) <= now) {
                Payload payload = message.payload();
                (payload.isTimer() ? timers : payload.isError() ? errors : others).add(message);
            }
        }
        int undelayed = 0;
        while (undelayed < inOrder.size() && inOrder.get(undelayed).payload().notBefore() <= now) {
            undelayed++;
        }
        List<StoredMessage> ready = new ArrayList<>(timers);
        if (order == ErrorOrder.FIRST) {
            ready.addAll(errors);
        }
        ready.addAll(others);
        ready.addAll(inOrder.subList(0, undelayed));
        if (order == ErrorOrder.LAST && inOrder.isEmpty()) {
            ready.addAll(errors);
        }
        return ready.size() > max ? ready.subList(0, max) : ready;
    }

    private List<StoredMessage> candidates() {
        List<StoredMessage> candidates = new ArrayList<>(outOfBand);
        if (!inOrder.isEmpty()) {
            candidates.add(0, inOrder.get(0));
        }
        return candidates;
    }

    private long hold() {
        long until = 0;
        for (StoredMessage message : candidates()) {
            until = Math.max(until, message.attempts().heldUntil());
        }
        return until;
    }

    private long due(StoredMessage message) {
        Payload payload = message.payload();
        return payload.isError() && !inOrder.isEmpty()
                ? Math.max(payload.notBefore(), inOrder.get(0).payload().notBefore())
                : payload.notBefore();
    }
}
