package io.parley.engine.admin.watch;

import io.parley.Body;
import io.parley.ReceivedMessage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A message in a queue, as the command and the console's API show it.
 *
 * @param body its first 64 KB, as text or else in hexadecimal after {@code 0x}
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
        byte[] start;
        try (InputStream in = body.asStream()) {
            start = in.readNBytes(SHOWN);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        boolean whole = start.length < SHOWN;
        CharsetDecoder decoder = body.charset().orElseGet(() -> guessed(start)).newDecoder();
        CharBuffer text = CharBuffer.allocate(start.length);
        boolean isText = !decoder.decode(ByteBuffer.wrap(start), text, whole).isError()
                && text.flip().chars().noneMatch(c -> Character.isISOControl(c) && !Character.isWhitespace(c));
        return isText
                ? text.toString().replaceFirst("^\uFEFF", "")
                : "0x" + HexFormat.of().withUpperCase().formatHex(start);
    }

    // T-SQL's NVARCHAR and XML are UTF-16, with or without a byte order mark.
    private static Charset guessed(byte[] start) {
        boolean wide = start.length > 1 && (start[1] == 0 || (start[0] == (byte) 0xFF && start[1] == (byte) 0xFE));
        return wide ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_8;
    }
}
