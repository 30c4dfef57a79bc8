package io.parley;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which failing messages and dead letters are meant. A part that is null leaves none out.
 *
 * @param cause a whole {@link FailedMessage#cause}
 * @param until leaves out those that have failed later, so that an action means only what its operator has seen
 */
public record FailureFilter(
        @Nullable String queue,
        @Nullable String cause,
        FailedMessage.@Nullable State state,
        @Nullable Instant until) {
    /** Every failure of the broker. */
    public static final FailureFilter ALL = new FailureFilter(null, null, null, null);

    /** Only those of this queue. */
    public FailureFilter inQueue(String name) {
        return new FailureFilter(Objects.requireNonNull(name), cause, state, until);
    }

    /** Only those with this cause. */
    public FailureFilter withCause(String text) {
        return new FailureFilter(queue, Objects.requireNonNull(text), state, until);
    }

    /** Only those in this state. */
    public FailureFilter inState(FailedMessage.State wanted) {
        return new FailureFilter(queue, cause, Objects.requireNonNull(wanted), until);
    }

    /** Only those that last failed at this time or before. */
    public FailureFilter failedUntil(Instant time) {
        return new FailureFilter(queue, cause, state, Objects.requireNonNull(time));
    }

    /** In words, such as {@code all failures of queue Orders, with cause java.net.ConnectException}. */
    @Override
    public String toString() {
        return "all failures" + (queue == null ? "" : " of queue " + queue)
                + (cause == null ? "" : ", with cause " + cause)
                + (state == null
                        ? ""
                        : ", in state " + state.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                + (until == null ? "" : ", until " + until.truncatedTo(ChronoUnit.SECONDS));
    }
}
