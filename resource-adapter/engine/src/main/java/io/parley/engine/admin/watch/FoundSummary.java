package io.parley.engine.admin.watch;

import io.parley.FoundMessage;
import io.parley.Message;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A message that was found, as the command and the console's API show it.
 *
 * @param body as in {@link MessageSummary}
 */
public record FoundSummary(
        FoundMessage.Place place,
        String location,
        @Nullable UUID id,
        @Nullable UUID conversationId,
        String fromService,
        String toService,
        String type,
        @Nullable String key,
        @Nullable String groupKey,
        @Nullable Instant dueTime,
        Map<String, String> headers,
        long bodyLength,
        String body) {
    public static FoundSummary of(FoundMessage found) {
        Message message = found.message();
        return new FoundSummary(
                found.place(),
                found.location(),
                found.id().orElse(null),
                found.conversationId().orElse(null),
                found.fromService(),
                found.toService(),
                message.type(),
                message.key().orElse(null),
                found.groupKey().orElse(null),
                found.dueTime().orElse(null),
                message.headers(),
                message.body().length(),
                MessageSummary.readable(message.body()));
    }
}
