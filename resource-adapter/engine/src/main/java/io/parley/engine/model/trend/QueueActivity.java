package io.parley.engine.model.trend;

import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * What happened in a queue during some time.
 *
 * @param failed attempts at messages that failed
 * @param callMicros how long the calls of handlers took together
 * @param depth like the age of the oldest message, the highest that was seen. Those that wait to enter count too
 */
public record QueueActivity(
        long enqueued, long received, long failed, long calls, long callMicros, long depth, long ageMillis) {
    public static final QueueActivity NONE = holding(0, 0);

    public static QueueActivity holding(long depth, long ageMillis) {
        return new QueueActivity(0, 0, 0, 0, 0, depth, ageMillis);
    }

    /** With the same queue's at another time, or in another server. */
    public QueueActivity merge(QueueActivity other) {
        return with(other, Long::sum, Math.max(depth, other.depth));
    }

    /** With another queue's at the same time. */
    public QueueActivity beside(QueueActivity other) {
        return with(other, Long::sum, depth + other.depth);
    }

    /** What has been added to running totals. */
    public QueueActivity since(QueueActivity earlier) {
        return with(earlier, (now, then) -> now - then, depth);
    }

    /** The time goes with the calls, so that their mean stays. */
    QueueActivity part(LongUnaryOperator share) {
        long someCalls = share.applyAsLong(calls);
        return new QueueActivity(
                share.applyAsLong(enqueued),
                share.applyAsLong(received),
                share.applyAsLong(failed),
                someCalls,
                calls == 0 ? 0 : Math.round((double) callMicros * (double) someCalls / (double) calls),
                depth,
                ageMillis);
    }

    private QueueActivity with(QueueActivity other, LongBinaryOperator count, long newDepth) {
        return new QueueActivity(
                count.applyAsLong(enqueued, other.enqueued),
                count.applyAsLong(received, other.received),
                count.applyAsLong(failed, other.failed),
                count.applyAsLong(calls, other.calls),
                count.applyAsLong(callMicros, other.callMicros),
                newDepth,
                Math.max(ageMillis, other.ageMillis));
    }
}
