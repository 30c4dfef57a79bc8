package io.parley.engine.admin.watch;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The broker at one moment, across all its servers. An age is 0 where there is no message.
 *
 * @param transmissionDepth how many messages are in the transmission queue, whether or not a route takes them
 */
public record Overview(
        UUID brokerId,
        boolean enabled,
        String database,
        Instant time,
        List<ServerFigures> servers,
        List<QueueFigures> queues,
        List<RouteFigures> routes,
        long transmissionDepth,
        long transmissionAgeMillis) {

    /** A running server, and how many of its readers are at work. */
    public record ServerFigures(String name, Instant startedAt, int readers, int connections) {}

    /**
     * A queue.
     *
     * @param waitingToEnter messages for it that are held in this broker's transmission queue
     * @param waitingAgeMillis the age of the oldest message that is in it, or waits to enter
     * @param maxRate as DDL writes it; null without a limit
     * @param programs the classes of its service programs
     * @param enqueued like {@code received}, a running total of the servers that are up, which drops when one stops
     */
    public record QueueFigures(
            String name,
            boolean enabled,
            @Nullable String disabledReason,
            long depth,
            long oldestAgeMillis,
            long waitingToEnter,
            long waitingAgeMillis,
            long parked,
            long deadLetters,
            @Nullable String maxRate,
            List<String> programs,
            int readers,
            long enqueued,
            long received) {
        /** The messages in it, and those that wait to enter. */
        public long waiting() {
            return depth + waitingToEnter;
        }
    }

    /**
     * A route, and the messages in the transmission queue that go by it.
     *
     * @param status why the oldest of them waits; empty if nothing is known against it
     * @param expired whether its LIFETIME has run out
     */
    public record RouteFigures(
            String name,
            @Nullable String service,
            String address,
            long depth,
            long oldestAgeMillis,
            String status,
            boolean expired) {}
}
