package io.parley.engine.model;

import io.parley.MessageTypes;
import java.util.List;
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

    /** The types of the messages that end a side's part in a dialog. */
    public static final List<String> LAST_WORDS = List.of(MessageTypes.ERROR, MessageTypes.END_DIALOG);

    public static Payload system(String type, StoredBody body, long notBefore) {
        return new Payload(type, body, null, null, notBefore);
    }

    public boolean isError() {
        return type.equals(MessageTypes.ERROR);
    }

    public boolean isTimer() {
        return type.equals(MessageTypes.DIALOG_TIMER);
    }

    /** Whether it is EndDialog or an Error, after which the receiver must end. */
    public boolean isLastWord() {
        return LAST_WORDS.contains(type);
    }

    public boolean isCloseRequest() {
        return type.equals(CLOSE_REQUEST.type) && body.length() == 0;
    }

    public boolean isSystem() {
        return isLastWord() || isTimer() || isCloseRequest();
    }

    public Payload withBody(StoredBody changed) {
        return new Payload(type, changed, headers, key, notBefore);
    }

    public Payload undelayed() {
        return new Payload(type, body, headers, key, 0);
    }
}
