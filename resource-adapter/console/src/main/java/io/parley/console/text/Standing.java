package io.parley.console.text;

import io.parley.DialogState;
import io.parley.FailedMessage;
import io.parley.Story;
import io.parley.engine.admin.browse.BrowsedMessage;
import io.parley.engine.model.StoredMessage;

/**
 * Where a message stands, in a few words.
 *
 * @param tone the CSS class: {@code stuck}, {@code warning}, {@code waiting} or {@code past}
 */
public record Standing(String words, String tone) {
    public static Standing of(BrowsedMessage message, long now) {
        return switch (message.location().area()) {
            case QUEUE -> inQueue(message, now);
            case TRANSMISSION -> new Standing("Not transmitted", "warning");
            case RETAINED -> new Standing("Retained", "past");
            case DEAD_LETTER -> of(FailedMessage.State.DEAD_LETTER);
        };
    }

    public static Standing of(FailedMessage.State state) {
        return switch (state) {
            case RETRYING -> new Standing("Retrying", "warning");
            case DISABLED_QUEUE -> new Standing("Turned its queue off", "stuck");
            case PARKED -> new Standing("Parked", "stuck");
            case DEAD_LETTER -> new Standing("Dead letter", "warning");
        };
    }

    public static Standing of(Story.Kind kind) {
        return switch (kind) {
            case RETRYING -> of(FailedMessage.State.RETRYING);
            case PARKED -> of(FailedMessage.State.PARKED);
            case POISON -> of(FailedMessage.State.DISABLED_QUEUE);
            case DEAD_LETTER -> of(FailedMessage.State.DEAD_LETTER);
            case NOT_TRANSMITTED -> new Standing(Formats.words(kind), "warning");
            case GONE -> new Standing("No longer stored", "past");
            case NOT_LISTED -> new Standing("Too many to list", "past");
            case BEGUN, RETAINED, TOPIC_HISTORY -> new Standing(Formats.words(kind), "past");
            case AUDIT -> new Standing("In the audit", "past");
            case TIMER -> new Standing("Will fire", "waiting");
            case EXPIRY -> new Standing("Lifetime ends", "waiting");
            case WAITING, DELAYED, OUTBOX, SCHEDULED, DEFERRED -> new Standing(Formats.words(kind), "waiting");
        };
    }

    public static Standing of(DialogState state) {
        String tone = switch (state) {
            case ERROR -> "stuck";
            case CONVERSING -> "good";
            case STARTED_INBOUND, STARTED_OUTBOUND -> "waiting";
            case DISCONNECTED_INBOUND, DISCONNECTED_OUTBOUND, CLOSED -> "past";
        };
        return new Standing(Formats.words(state), tone);
    }

    private static Standing inQueue(BrowsedMessage message, long now) {
        StoredMessage.Attempts attempts = message.attempts();
        if (message.leased()) {
            return attempts.heldUntil() > now
                    ? new Standing("Being handled", "good")
                    : new Standing("Its lease ran out", "warning");
        }
        if (attempts.heldUntil() == StoredMessage.Attempts.UNTIL_RELEASED) {
            return of(FailedMessage.State.PARKED);
        }
        // Its count starts again, for whoever turns the queue on.
        if (attempts.recorded() && attempts.failed() == 0) {
            return of(FailedMessage.State.DISABLED_QUEUE);
        }
        if (attempts.failed() > 0) {
            return new Standing(
                    "Failed " + (attempts.failed() == 1 ? "once" : attempts.failed() + " times"), "warning");
        }
        long due = Math.max(attempts.heldUntil(), message.envelope().payload().notBefore());
        return new Standing(due > now ? "Due in " + Formats.span((due - now) / 1000.0) : "Waiting", "waiting");
    }
}
