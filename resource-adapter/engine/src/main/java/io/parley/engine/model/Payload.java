package io.parley.engine.model;

import io.parley.MessageTypes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a sender hands over.
 *
 * @param headers a JSON object; see {@link Headers}
 * @param notBefore when it becomes receivable; 0 for at once
 */
public record Payload(
        String type,
        StoredBody body,
        @Nullable String headers,
        @Nullable String key,
        long notBefore) {
    public static final Payload END_DIALOG = system(MessageTypes.END_DIALOG, StoredBody.EMPTY, 0);

    /** Asks the receiving broker to end a channel's dialog once all that came before has been consumed. */
    public static final Payload CLOSE_REQUEST = system("urn:parley:CloseRequest", StoredBody.EMPTY, 0);

    /** The type of a {@link #gap}. */
    public static final String GAP = "urn:parley:Gap";

    /** The types of the messages that end a side's part in a dialog. */
    public static final List<String> ENDING_TYPES = List.of(MessageTypes.ERROR, MessageTypes.END_DIALOG);

    public static Payload system(String type, StoredBody body, long notBefore) {
        return new Payload(type, body, null, null, notBefore);
    }

    /** Whether only brokers send messages of a type. */
    public static boolean isReserved(String type) {
        return type.equals(GAP) || system(type, StoredBody.EMPTY, 0).isSystem();
    }

    public boolean isError() {
        return type.equals(MessageTypes.ERROR);
    }

    public boolean isTimer() {
        return type.equals(MessageTypes.DIALOG_TIMER);
    }

    /** Whether it is EndDialog or an Error, after which the receiver must end. */
    public boolean endsDialog() {
        return ENDING_TYPES.contains(type);
    }

    public boolean isCloseRequest() {
        return type.equals(CLOSE_REQUEST.type) && body.length() == 0;
    }

    public boolean isSystem() {
        return endsDialog() || isTimer() || isCloseRequest();
    }

    public Payload withBody(StoredBody changed) {
        return new Payload(type, changed, headers, key, notBefore);
    }

    /** The time that it was sent for, if it was sent for one. */
    public Optional<Instant> dueTime() {
        return notBefore > 0 ? Optional.of(Instant.ofEpochMilli(notBefore)) : Optional.empty();
    }

    public Payload dueAt(long time) {
        return new Payload(type, body, headers, key, time);
    }

    /** For a dead letter's next try: it waits for nothing and does not expire, but keeps a due time that has passed. */
    public Payload retried(long now) {
        String kept = expiresAt() == StoredMessage.NEVER
                ? headers
                : Headers.encode(Headers.expiring(Headers.decode(headers), null));
        return new Payload(type, body, kept, key, notBefore <= now && !isSystem() ? notBefore : 0);
    }

    /** From when it is no longer to be received, or {@link StoredMessage#NEVER}. */
    public long expiresAt() {
        return Headers.expiry(headers);
    }

    /** What takes this message's place in its dialog when it is removed from the middle. Receivers pass over it. */
    public Payload gap() {
        // A channel's dialog ends at a message that has no key.
        return new Payload(GAP, StoredBody.EMPTY, null, key == null ? null : "", 0);
    }

    public boolean isGap() {
        return type.equals(GAP) && body.length() == 0;
    }
}
