package io.parley.engine.admin.watch;

import io.parley.FailedMessage;
import java.time.Instant;
import java.util.UUID;

/** A failing message or a dead letter without its body, as the command and the console's API show it. */
public record FailureSummary(
        UUID id,
        FailedMessage.State state,
        String queue,
        UUID conversationId,
        long sequenceNumber,
        String fromService,
        String toService,
        String type,
        int attempts,
        Instant failedAt,
        String cause,
        String reason) {
    public static FailureSummary of(FailedMessage failed) {
        return new FailureSummary(
                failed.id(),
                failed.state(),
                failed.queue(),
                failed.conversationId(),
                failed.sequenceNumber(),
                failed.fromService(),
                failed.toService(),
                failed.message().type(),
                failed.attempts(),
                failed.failedAt(),
                failed.cause(),
                failed.reason());
    }
}
