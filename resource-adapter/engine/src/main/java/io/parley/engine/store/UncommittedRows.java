package io.parley.engine.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Gives a committed view of rows that are read without locks, as all are on Derby. A writer notes here what a row was
 * before it touches it, and a reader takes that in the place of the row for as long as the writer's transaction lasts.
 */
public final class UncommittedRows<V> {
    private static final int STRIPES = 1024;

    private record Image<V>(Object writer, Optional<V> before) {}

    private final Object mutex;
    private final Map<UUID, Image<V>> images = new HashMap<>();
    private final IdentityHashMap<Object, List<UUID>> byWriter = new IdentityHashMap<>();
    private final long[] changes = new long[STRIPES];

    /** @param mutex guards this, and whatever must change in one step with it */
    public UncommittedRows(Object mutex) {
        this.mutex = mutex;
    }

    /** Call before the write. Of several calls in one transaction, the first counts. */
    public void note(Object writer, UUID key, Optional<V> before) {
        synchronized (mutex) {
            if (images.putIfAbsent(key, new Image<>(writer, before)) == null) {
                byWriter.computeIfAbsent(writer, any -> new ArrayList<>()).add(key);
                changes[stripe(key)]++;
            }
        }
    }

    /** The row as it was last committed, or as the reader itself has left it. */
    public Optional<V> read(Object reader, UUID key, Supplier<Optional<V>> row) {
        while (true) {
            long seen;
            synchronized (mutex) {
                Image<V> image = images.get(key);
                if (image != null && image.writer != reader) {
                    return image.before;
                }
                seen = changes[stripe(key)];
            }
            Optional<V> read = row.get();
            synchronized (mutex) {
                // Otherwise a writer may have come, and even rolled back, while the row was being read.
                if (changes[stripe(key)] == seen) {
                    return read;
                }
            }
        }
    }

    /** Call when the writer's transaction has ended, either way. */
    public void forget(Object writer) {
        synchronized (mutex) {
            List<UUID> keys = byWriter.remove(writer);
            if (keys != null) {
                keys.forEach(images::remove);
            }
        }
    }

    private static int stripe(UUID key) {
        return key.hashCode() & (STRIPES - 1);
    }
}
