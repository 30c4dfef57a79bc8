package io.parley.engine.admin.watch;

import io.parley.Body;
import io.parley.ReceivedMessage;
import io.parley.engine.admin.browse.BodyText;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A message in a queue, as the command and the console's API show it.
 *
 * @param body its first 65,536 characters or, if it is not text, as many bytes in hexadecimal after {@code 0x}
 */
public record MessageSummary(
        long queuingOrder,
        ReceivedMessage.Status status,
        Instant enqueueTime,
        UUID conversationHandle,
        long sequenceNumber,
        String service,
        String type,
        int attempt,
        Map<String, String> headers,
        long bodyLength,
        String body,
        UUID messageId,
        @Nullable String key,
        @Nullable String groupKey,
        @Nullable Instant dueTime) {
    private static final int SHOWN = 64 * 1024;

    public static MessageSummary of(ReceivedMessage message) {
        Body body = message.body();
        return new MessageSummary(
                message.queuingOrder(),
                message.status(),
                message.enqueueTime(),
                message.conversationHandle(),
                message.sequenceNumber(),
                message.service(),
                message.type(),
                message.attempt(),
                message.headers(),
                body.length(),
                readable(body),
                message.messageId(),
                message.key().orElse(null),
                message.groupKey().orElse(null),
                message.dueTime().orElse(null));
    }

    static String readable(Body body) {
        return BodyText.decoded(body, SHOWN)
                .filter(text -> text.chars().noneMatch(c -> Character.isISOControl(c) && !Character.isWhitespace(c)))
                .orElseGet(() -> "0x" + HexFormat.of().withUpperCase().formatHex(BodyText.bytes(body, SHOWN)));
    }
}
