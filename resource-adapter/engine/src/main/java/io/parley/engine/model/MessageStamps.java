package io.parley.engine.model;

import java.util.UUID;

/**
 * The random numbers that are committed with messages for another broker. A database that has gone back in time gives
 * out sequence numbers again, but never stamps, so they tell a repeat from another message even if the bodies are equal.
 */
public final class MessageStamps {
    /** In the place of a stamp that is not known, or that a message never had. */
    public static final long NONE = 0;

    private MessageStamps() {}

    /** Never {@link #NONE}, since a UUID's variant sets a bit. */
    public static long fresh() {
        return UUID.randomUUID().getLeastSignificantBits();
    }

    /** Whether they are known to belong to different messages. */
    public static boolean differ(long one, long other) {
        return one != NONE && other != NONE && one != other;
    }
}
