package io.parley.engine.model.trend;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * What the broker did in the last hour, day or week, in all its servers.
 *
 * @param until the time up to which the servers have written
 * @param steps by their start. One in which nothing happened may be missing, and the last may not be over
 */
public record Trend(TrendPeriod period, long until, NavigableMap<Long, Activity> steps) {
    /** A point for each step from the first that is known. */
    public List<TrendPoint> points(int queueId) {
        List<TrendPoint> points = new ArrayList<>();
        for (long start = steps.isEmpty() ? until : steps.firstKey(); start < until; start += period.stepMillis()) {
            Activity step = steps.getOrDefault(start, Activity.NONE);
            QueueActivity queue = step.queue(queueId);
            points.add(new TrendPoint(
                    Instant.ofEpochMilli(start),
                    Math.min(period.stepMillis(), until - start),
                    queue.enqueued(),
                    queue.received(),
                    queue.failed(),
                    queue.calls() == 0 ? null : queue.callMicros() / 1000.0 / (double) queue.calls(),
                    step.counted() ? queue.depth() : null,
                    step.counted() ? queue.ageMillis() : null));
        }
        return points;
    }

    /** How many messages went between each two services. */
    public Map<ServicePair, Long> pairs() {
        Map<ServicePair, Long> sums = new HashMap<>();
        steps.values().forEach(step -> step.pairs().forEach((pair, messages) -> sums.merge(pair, messages, Long::sum)));
        return sums;
    }
}
