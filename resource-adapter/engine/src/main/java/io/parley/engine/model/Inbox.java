package io.parley.engine.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The front of what waits for one side of a dialog, and the rule for what of it can be received.
 *
 * <p>A failed message holds the whole dialog. A delayed one holds the messages behind it, an Error among them, but
 * no timer. Timers and the expiry Error are ordinary messages, stored early with a delay.
 *
 * @param outOfBand all of those, and the first retried dead letters, oldest first
 * @param inOrder the first of the others
 */
public record Inbox(StoredSide side, List<StoredMessage> outOfBand, List<StoredMessage> inOrder) {
    /** Where an Error stands among the messages that were sent before it. */
    public enum ErrorOrder {
        FIRST,
        LAST
    }

    /** Sorts a dialog's rows. Those that come in order must be given in order. */
    public static Inbox of(StoredSide side, List<StoredMessage> rows) {
        List<StoredMessage> outOfBand = new ArrayList<>();
        List<StoredMessage> inOrder = new ArrayList<>();
        for (StoredMessage row : rows) {
            (row.isOutOfBand() ? outOfBand : inOrder).add(row);
        }
        outOfBand.sort(Comparator.comparingLong(StoredMessage::arrival));
        return new Inbox(side, outOfBand, inOrder);
    }

    public List<StoredMessage> all() {
        return Stream.concat(inOrder.stream(), outOfBand.stream()).toList();
    }

    /** The message at this place, if it is one that could be received next. */
    public Optional<StoredMessage> at(long place) {
        return candidates().stream().filter(message -> message.place() == place).findFirst();
    }

    /** The message that falls due first. */
    public Optional<StoredMessage> next() {
        return candidates().stream()
                .min(Comparator.comparingLong(this::delayEnds).thenComparingLong(StoredMessage::arrival));
    }

    /** When the dialog next has something to receive. */
    public long nextDue() {
        return next().map(this::dueTime).orElse(StoredMessage.NEVER);
    }

    /** From when one of the {@link #candidates} can be received. */
    public long dueTime(StoredMessage message) {
        return Math.max(delayEnds(message), hold());
    }

    /** Until this time a reader can take each message in order, as it falls due, without a look at the others. */
    public long plainUntil() {
        long until = StoredMessage.NEVER;
        for (StoredMessage message : candidates()) {
            if (!message.attempts().equals(StoredMessage.Attempts.NONE)) {
                return 0;
            } else if (message.place() < StoredMessage.PEER_ERROR_PLACE) {
                until = Math.min(until, message.payload().notBefore());
            }
        }
        return until;
    }

    /** The same, with this message in the place of its earlier state. */
    public Inbox with(StoredMessage changed) {
        return of(
                side,
                all().stream()
                        .map(message -> message.place() == changed.place() ? changed : message)
                        .toList());
    }

    /** What is left for a side once these have been removed. More must have been read than are removed. */
    public Inbox without(List<StoredMessage> removed, StoredSide after) {
        Set<Long> places = removed.stream().map(StoredMessage::place).collect(Collectors.toSet());
        return of(
                after,
                all().stream().filter(left -> !places.contains(left.place())).toList());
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
            if (delayEnds(message) <= now) {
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

    /** The messages that could be received next. */
    public List<StoredMessage> candidates() {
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

    private long delayEnds(StoredMessage message) {
        Payload payload = message.payload();
        return payload.isError() && !inOrder.isEmpty()
                ? Math.max(payload.notBefore(), inOrder.get(0).payload().notBefore())
                : payload.notBefore();
    }
}
