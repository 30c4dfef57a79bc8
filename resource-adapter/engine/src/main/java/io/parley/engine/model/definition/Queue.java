package io.parley.engine.model.definition;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A QUEUE.
 *
 * @param disabledReason who turned the queue off while it was in use; null if it is on, or was declared off
 * @param activation null without an ACTIVATION clause, which leaves the readers to their own settings
 */
public record Queue(
        QueueName queueName,
        boolean enabled,
        @Nullable String disabledReason,
        boolean retention,
        @Nullable Activation activation,
        PoisonHandling poison)
        implements Definition {

    /**
     * The ACTIVATION clause.
     *
     * @param maxReaders the cap across all servers, or null for none
     * @param executeAs {@code SELF}, {@code OWNER}, or a user's name in single quotes
     * @param maxRate the limit across all servers, or null for none
     */
    public record Activation(
            boolean enabled,
            @Nullable String procedure,
            @Nullable Integer maxReaders,
            @Nullable String executeAs,
            @Nullable Rate maxRate) {
        /** What holds for a queue without the clause. */
        public static final Activation UNRESTRICTED = new Activation(true, null, null, null, null);
    }

    /** A queue with every option at its default. */
    public static Queue named(QueueName name) {
        return new Queue(name, true, null, false, null, PoisonHandling.DEFAULT);
    }

    public Optional<Rate> maxRate() {
        return Optional.ofNullable(activation).map(Activation::maxRate);
    }

    /** With this MAX_RATE, or with none. */
    public Queue withMaxRate(@Nullable Rate rate) {
        if (activation == null && rate == null) {
            return this;
        }
        Activation old = Objects.requireNonNullElse(activation, Activation.UNRESTRICTED);
        var limited = new Activation(old.enabled, old.procedure, old.maxReaders, old.executeAs, rate);
        return new Queue(queueName, enabled, disabledReason, retention, limited, poison);
    }

    public Queue turnedOn() {
        return new Queue(queueName, true, null, retention, activation, poison);
    }

    public Queue turnedOff(String reason) {
        return new Queue(queueName, false, reason, retention, activation, poison);
    }

    @Override
    public String name() {
        return queueName.toString();
    }

    @Override
    public ObjectKey key() {
        return queueName.key();
    }
}
