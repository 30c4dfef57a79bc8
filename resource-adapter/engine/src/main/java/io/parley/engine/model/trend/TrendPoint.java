package io.parley.engine.model.trend;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One step of a queue's trend, or of all queues'. The counts are of that step.
 *
 * @param millis its length, of which the last step may have only a part
 * @param handlerMillis the mean time of a call; null if there was none
 * @param depth like {@code ageMillis}, the highest that was seen; null if nobody looked
 */
public record TrendPoint(
        Instant start,
        long millis,
        long enqueued,
        long received,
        long failed,
        @Nullable Double handlerMillis,
        @Nullable Long depth,
        @Nullable Long ageMillis) {}
