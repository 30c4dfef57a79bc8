package io.parley.engine.model;

import io.parley.Side;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/**
 * A side's handle follows from the conversation id, and the other way round. So one key finds a side, its peer and
 * its conversation, and a message whose side has gone still shows where it belonged.
 */
public final class Handles {
    // The masks leave a UUID's version and variant alone. Their last bit, which no conversation id has, is the side.
    private static final UUID INITIATOR = new UUID(0x5bd1e9953c6e0372L, 0x1f83d9abfb41bd6aL);
    private static final UUID TARGET = new UUID(0xa54ff53a5f1d06f1L, 0x2b7e151628aed2a7L);

    private static final int CHANNEL_VERSION = 8;

    /** Sorts before every handle, in every database. */
    public static final UUID FIRST = new UUID(0, 0);

    private Handles() {}

    public static UUID newConversationId() {
        UUID random = UUID.randomUUID();
        return new UUID(random.getMostSignificantBits(), random.getLeastSignificantBits() & ~1L);
    }

    /** A channel's dialog is known by the version of its id, which its handles share, in every broker that it reaches. */
    public static UUID newChannelConversationId() {
        return forChannel(UUID.randomUUID());
    }

    /** The same for each call with one name. */
    public static UUID channelConversationId(String name) {
        return forChannel(UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)));
    }

    private static UUID forChannel(UUID bits) {
        return new UUID(
                (bits.getMostSignificantBits() & ~0xF000L) | (CHANNEL_VERSION << 12),
                bits.getLeastSignificantBits() & ~1L);
    }

    public static boolean isChannel(UUID handle) {
        return handle.version() == CHANNEL_VERSION;
    }

    public static UUID of(UUID conversationId, Side side) {
        return masked(conversationId, side);
    }

    public static Side side(UUID handle) {
        return (handle.getLeastSignificantBits() & 1) == 0 ? Side.INITIATOR : Side.TARGET;
    }

    public static UUID conversationId(UUID handle) {
        return masked(handle, side(handle));
    }

    public static UUID peer(UUID handle) {
        return of(conversationId(handle), side(handle).opposite());
    }

    /** The id of the message with this sequence number on its way to this side. */
    public static UUID messageId(UUID receiver, long sequence) {
        return UUID.nameUUIDFromBytes((receiver + "/" + sequence).getBytes(StandardCharsets.UTF_8));
    }

    private static UUID masked(UUID id, Side side) {
        UUID mask = side == Side.INITIATOR ? INITIATOR : TARGET;
        return new UUID(
                id.getMostSignificantBits() ^ mask.getMostSignificantBits(),
                id.getLeastSignificantBits() ^ mask.getLeastSignificantBits());
    }
}
