package io.parley.engine.admin.search;

import io.parley.Story.Kind;
import io.parley.engine.admin.browse.BrowsedMessage;
import io.parley.engine.admin.browse.DialogHistory;
import io.parley.engine.admin.browse.MessageLocation;
import io.parley.engine.admin.browse.NamedSide;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Handles;
import java.time.Instant;
import java.util.Optional;

/**
 * What has become of a stored message.
 *
 * @param detail where it lies, or why it does not move
 */
record MessageOutcome(Kind kind, String detail) {
    static MessageOutcome of(Operation op, DialogHistory history, BrowsedMessage message) {
        MessageLocation location = message.location();
        return switch (location.area()) {
            case RETAINED -> new MessageOutcome(Kind.RETAINED, "");
            case TRANSMISSION -> new MessageOutcome(Kind.NOT_TRANSMITTED, message.status());
            case DEAD_LETTER ->
                new MessageOutcome(
                        Kind.DEAD_LETTER,
                        op.storage()
                                .deadLetters()
                                .find(location.id())
                                .map(letter -> letter.failure().reason())
                                .orElse(""));
            case QUEUE -> failing(op, message).orElseGet(() -> waiting(op, history, message));
        };
    }

    private static Optional<MessageOutcome> failing(Operation op, BrowsedMessage message) {
        return Optional.ofNullable(message.failure())
                .flatMap(id -> op.storage().failures().find(id))
                .map(failing -> new MessageOutcome(
                        switch (failing.state()) {
                            case RETRYING -> Kind.RETRYING;
                            case PARKED -> Kind.PARKED;
                            case DISABLED_QUEUE -> Kind.POISON;
                            case DEAD_LETTER -> Kind.DEAD_LETTER;
                        },
                        failing.failure().reason()));
    }

    private static MessageOutcome waiting(Operation op, DialogHistory history, BrowsedMessage message) {
        NamedSide receiver = history.parties().get(Handles.side(message.receiver()));
        if (receiver == null) {
            return new MessageOutcome(Kind.WAITING, "");
        }
        String place = "In queue " + receiver.queue();
        if (message.leased()) {
            return new MessageOutcome(Kind.WAITING, place + ", under a lease.");
        }
        long due = Math.max(
                message.envelope().payload().notBefore(),
                message.failure() == null ? message.attempts().heldUntil() : 0);
        if (due > op.now()) {
            return new MessageOutcome(Kind.DELAYED, place + ", until " + Instant.ofEpochMilli(due) + ".");
        }
        boolean off =
                op.queueOf(receiver.stored()).filter(queue -> !queue.enabled()).isPresent();
        return new MessageOutcome(Kind.WAITING, place + (off ? ", which is off." : "."));
    }
}
