package io.parley.engine.dialog.receive;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** What the holder of a side's group does to its messages. The holder must store the side that these return. */
public final class Inboxes {
    private Inboxes() {}

    /** Adds a message of this broker's own, which is numbered by its negative place (SYS-7). */
    public static StoredSide addOwn(Operation op, StoredSide side, Payload payload) {
        long enqueuedAt = Math.max(op.now(), payload.notBefore());
        op.wake(side, payload.notBefore());
        return op.messages().addOwn(side, new Envelope(side.nextOutOfBandPlace(), enqueuedAt, payload), op.now());
    }

    /** Removes messages from the front, with their failures. The caller sees to their bodies, and settles. */
    public static StoredSide remove(Operation op, StoredSide side, List<StoredMessage> messages) {
        op.messages().remove(side.handle(), messages);
        long receive = side.counters().receive();
        for (StoredMessage message : messages) {
            receive = Math.max(receive, message.place() + 1);
            if (message.attempts().recorded()) {
                op.storage().failures().delete(side.handle(), message.place());
            }
        }
        return side.expecting(receive);
    }

    /** Stores what a message's failures have left on it, and settles. */
    public static void setAttempts(Operation op, Receiving.Ready waiting, StoredMessage.Attempts attempts) {
        op.messages().setAttempts(Objects.requireNonNull(waiting.inbox()), waiting.message(), attempts, op.now());
        op.wake(waiting.side(), attempts.heldUntil());
    }

    /** Removes the timer or the expiry Error, where that has yet to fall due. */
    public static StoredSide cancel(Operation op, StoredSide side, Predicate<Payload> which) {
        if (side.counters().outOfBand() == 0) {
            return side;
        }
        return remove(
                op,
                side,
                op.messages().inbox(side, 1).outOfBand().stream()
                        .filter(message -> message.payload().notBefore() > op.now() && which.test(message.payload()))
                        .toList());
    }
}
