package io.parley.engine.store.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * What one server tells the others by NOTIFY. It is only ever a hint.
 *
 * @param due when they should look for what has fallen due; 0 for now
 * @param queues those in which something has arrived
 */
record Notice(Kind kind, UUID server, long due, Set<Integer> queues) {
    static final long NEVER = Long.MAX_VALUE;

    /** So many fit the 8,000 bytes of a payload. */
    private static final int MAX_QUEUES = 500;

    enum Kind {
        /** The server has begun to listen. */
        HELLO,
        /** It is listening still. */
        HERE,
        NEWS,
        BYE
    }

    static Notice of(Kind kind, UUID server) {
        return new Notice(kind, server, NEVER, Set.of());
    }

    static Notice lookAtEverything(UUID server) {
        return new Notice(Kind.NEWS, server, 0, Set.of());
    }

    /** Empty for text that is no notice, since anyone can NOTIFY. */
    static Optional<Notice> parse(String payload) {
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

    /** Sends it on a connection that is in no transaction. */
    void send(Connection connection, String channel) throws SQLException {
        try (PreparedStatement notify = connection.prepareStatement("SELECT pg_notify(?, ?)")) {
            notify.setString(1, channel);
            notify.setString(2, (queues.size() > MAX_QUEUES ? lookAtEverything(server) : this).payload());
            notify.execute();
        }
    }

    private String payload() {
        return kind + " " + server + " " + due
                + queues.stream().map(id -> " " + id).collect(Collectors.joining());
    }
}
