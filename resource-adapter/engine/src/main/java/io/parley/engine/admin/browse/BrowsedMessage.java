package io.parley.engine.admin.browse;

import io.parley.Body;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Headers;
import io.parley.engine.model.StoredMessage;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A stored message, as it was seen.
 *
 * @param receiver the handle of the side that it is for
 * @param failure its id as a failing message or a dead letter, if it is one
 * @param leased whether a leased handler has been called with it, and the end of that call is not on record
 * @param status why it has not been transmitted; empty unless it is in the transmission queue
 * @param arrival rises with the order in which the broker stored its messages and copies; 0 where that is not kept
 */
public record BrowsedMessage(
        MessageLocation location,
        UUID receiver,
        Envelope envelope,
        Body body,
        StoredMessage.Attempts attempts,
        @Nullable UUID failure,
        boolean leased,
        String status,
        long arrival) {
    public UUID conversationId() {
        return Handles.conversationId(receiver);
    }

    public String type() {
        return envelope.payload().type();
    }

    public Map<String, String> headers() {
        return Headers.decode(envelope.payload().headers());
    }

    /** Where the console shows it: with its failure, if it has one. */
    public String page() {
        return failure == null ? location.page() : "failures/" + failure;
    }

    /** When it was sent or, for one of the broker's own, which are stored early, when it fell due. */
    public long time() {
        return isInSequence()
                ? envelope.enqueuedAt()
                : Math.max(envelope.enqueuedAt(), envelope.payload().notBefore());
    }

    /** Whether it has a number among the messages that the peer sent. Timers and the broker's own Errors have none. */
    public boolean isInSequence() {
        return !envelope.payload().isTimer() && envelope.sequence() >= 0;
    }
}
