package io.parley.engine.store.cluster;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * What one server tells the others. It is only ever a hint.
 *
 * @param due when they should look for what has fallen due; 0 for now
 * @param queues those in which something has arrived
 */
public record Notice(Kind kind, UUID server, long due, Set<Integer> queues) {
    static final long NEVER = Long.MAX_VALUE;

    /** So many fit the 8,000 bytes that PostgreSQL's NOTIFY takes. */
    private static final int MAX_QUEUES = 500;

    public enum Kind {
        /** The server has begun to listen. */
        HELLO,
        /** It is listening still. */
        HERE,
        NEWS,
        BYE
    }

    public static Notice of(Kind kind, UUID server) {
        return new Notice(kind, server, NEVER, Set.of());
    }

    public static Notice lookAtEverything(UUID server) {
        return new Notice(Kind.NEWS, server, 0, Set.of());
    }

    /** Empty for text that is no notice, since anyone can send some. */
    public static Optional<Notice> parse(String payload) {
        String[] words = payload.split(" ", -1);
        try {
            return words.length < 3
                    ? Optional.empty()
                    : Optional.of(new Notice(
                            Kind.valueOf(words[0]),
                            UUID.fromString(words[1]),
                            Math.max(0, Long.parseLong(words[2])),
                            Arrays.stream(words).skip(3).map(Integer::valueOf).collect(Collectors.toSet())));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** The text that {@link #parse} reads. */
    public String payload() {
        return queues.size() > MAX_QUEUES
                ? lookAtEverything(server).payload()
                : kind + " " + server + " " + due
                        + queues.stream().map(id -> " " + id).collect(Collectors.joining());
    }
}
