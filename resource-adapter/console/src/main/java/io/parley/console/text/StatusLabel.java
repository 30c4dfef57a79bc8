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
public record StatusLabel(String words, String tone) {
    public static StatusLabel of(BrowsedMessage message, long now) {
        return switch (message.location().area()) {
            case QUEUE -> inQueue(message, now);
            case TRANSMISSION -> new StatusLabel("Not transmitted", "warning");
            case RETAINED -> new StatusLabel("Retained", "past");
            case DEAD_LETTER -> of(FailedMessage.State.DEAD_LETTER);
        };
    }

    public static StatusLabel of(FailedMessage.State state) {
        return switch (state) {
            case RETRYING -> new StatusLabel("Retrying", "warning");
            case DISABLED_QUEUE -> new StatusLabel("Turned its queue off", "stuck");
            case PARKED -> new StatusLabel("Parked", "stuck");
            case DEAD_LETTER -> new StatusLabel("Dead letter", "warning");
        };
    }

    public static StatusLabel of(Story.Kind kind) {
        return switch (kind) {
            case RETRYING -> of(FailedMessage.State.RETRYING);
            case PARKED -> of(FailedMessage.State.PARKED);
            case POISON -> of(FailedMessage.State.DISABLED_QUEUE);
            case DEAD_LETTER -> of(FailedMessage.State.DEAD_LETTER);
            case NOT_TRANSMITTED -> new StatusLabel(Formats.words(kind), "warning");
            case GONE -> new StatusLabel("No longer stored", "past");
            case NOT_LISTED -> new StatusLabel("Too many to list", "past");
            case BEGUN, RETAINED, TOPIC_HISTORY -> new StatusLabel(Formats.words(kind), "past");
            case AUDIT -> new StatusLabel("In the audit", "past");
            case TIMER -> new StatusLabel("Will fire", "waiting");
            case EXPIRY -> new StatusLabel("Lifetime ends", "waiting");
            case WAITING, DELAYED, OUTBOX, SCHEDULED, DEFERRED -> new StatusLabel(Formats.words(kind), "waiting");
        };
    }

    public static StatusLabel of(DialogState state) {
        String tone = switch (state) {
            case ERROR -> "stuck";
            case CONVERSING -> "good";
            case STARTED_INBOUND, STARTED_OUTBOUND -> "waiting";
            case DISCONNECTED_INBOUND, DISCONNECTED_OUTBOUND, CLOSED -> "past";
        };
        return new StatusLabel(Formats.words(state), tone);
    }

    private static StatusLabel inQueue(BrowsedMessage message, long now) {
        StoredMessage.Attempts attempts = message.attempts();
        if (message.leased()) {
            return attempts.heldUntil() > now
                    ? new StatusLabel("Being handled", "good")
                    : new StatusLabel("Its lease ran out", "warning");
        }
        if (attempts.heldUntil() == StoredMessage.Attempts.UNTIL_RELEASED) {
            return of(FailedMessage.State.PARKED);
        }
        // Its count starts again, for whoever turns the queue on.
        if (attempts.recorded() && attempts.failed() == 0) {
            return of(FailedMessage.State.DISABLED_QUEUE);
        }
        if (attempts.failed() > 0) {
            return new StatusLabel(
                    "Failed " + (attempts.failed() == 1 ? "once" : attempts.failed() + " times"), "warning");
        }
        long due = Math.max(attempts.heldUntil(), message.envelope().payload().notBefore());
        return new StatusLabel(due > now ? "Due in " + Formats.span((due - now) / 1000.0) : "Waiting", "waiting");
    }
}
