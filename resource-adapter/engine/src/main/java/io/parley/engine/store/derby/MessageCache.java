package io.parley.engine.store.derby;

import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Committed messages that were sent or looked at lately, up to a fixed size, so that a reader need not read them back.
 * Whoever changes or deletes a message drops it here first.
 */
final class MessageCache {
    private static final int OVERHEAD_BYTES = 400;

    private record Key(UUID handle, long place) {}

    private final Map<Key, StoredMessage> messages = new LinkedHashMap<>();
    private final long capacityBytes;
    private long bytes;

    MessageCache(long capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    synchronized @Nullable StoredMessage get(UUID handle, long place) {
        return messages.get(new Key(handle, place));
    }

    void put(UUID handle, StoredMessage message) {
        keep(new Key(handle, message.place()), message);
    }

    synchronized void drop(UUID handle, long place) {
        StoredMessage dropped = messages.remove(new Key(handle, place));
        if (dropped != null) {
            bytes -= size(dropped);
        }
    }

    /** Takes over what a transaction has gathered in a cache of its own, once it has committed. */
    synchronized void addAll(MessageCache gathered) {
        gathered.messages.forEach(this::keep);
    }

    private synchronized void keep(Key key, StoredMessage message) {
        StoredMessage old = messages.put(key, message);
        bytes += size(message) - (old == null ? 0 : size(old));
        while (bytes > capacityBytes) {
            Key eldest = messages.keySet().iterator().next();
            drop(eldest.handle, eldest.place);
        }
    }

    private static long size(StoredMessage message) {
        Payload payload = message.payload();
        byte[] inline = payload.body().inline();
        return OVERHEAD_BYTES + (inline == null ? 0 : inline.length) + size(payload.headers()) + size(payload.key());
    }

    private static long size(@Nullable String text) {
        return text == null ? 0 : (long) Character.BYTES * text.length();
    }
}
