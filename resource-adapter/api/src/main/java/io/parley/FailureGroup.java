package io.parley;

import java.time.Instant;

/**
 * The failures of one queue that have one {@linkplain FailedMessage#cause cause}.
 *
 * @param failing how many are still in the queue
 * @param first the earliest {@link FailedMessage#failedAt} among them
 * @param last the latest
 */
public record FailureGroup(String queue, String cause, long failing, long deadLetters, Instant first, Instant last) {
    /** How many there are. */
    public long total() {
        return failing + deadLetters;
    }

    /** What means this group, without any that fail after its last. */
    public FailureFilter filter() {
        return new FailureFilter(queue, cause, null, last);
    }
}
