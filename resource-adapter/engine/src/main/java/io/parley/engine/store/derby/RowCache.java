package io.parley.engine.store.derby;

import io.parley.engine.model.RecentMap;
import io.parley.engine.store.jdbc.SqlFailures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The rows of one table that were used last, as they are committed. Derby is read without locks, so a writer notes here
 * what a row was and what it becomes, and others get the former until the writer's transaction has ended.
 */
final class RowCache<V> {
    private static final int CAPACITY = 10_000;
    private static final int STRIPES = 1024;

    private record Change<V>(Object writer, Optional<V> before, Optional<V> after) {}

    private final Object mutex;
    private final Map<UUID, Optional<V>> committed = new RecentMap<>(CAPACITY);
    private final Map<UUID, Change<V>> changes = new HashMap<>();
    private final IdentityHashMap<Object, List<UUID>> byWriter = new IdentityHashMap<>();
    private final long[] generations = new long[STRIPES];

    /** @param mutex guards this, and whatever must change in one step with it */
    RowCache(Object mutex) {
        this.mutex = mutex;
    }

    /** The row as it was last committed, or as the reader itself has left it. */
    Optional<V> read(Object reader, UUID key, Supplier<Optional<V>> row) {
        while (true) {
            long seen;
            synchronized (mutex) {
                Change<V> change = changes.get(key);
                if (change != null) {
                    return change.writer == reader ? change.after : change.before;
                }
                Optional<V> known = committed.get(key);
                if (known != null) {
                    return known;
                }
                seen = generations[stripe(key)];
            }
            Optional<V> read = row.get();
            synchronized (mutex) {
                // Otherwise a writer may have come, and even rolled back, while the row was being read.
                if (generations[stripe(key)] == seen) {
                    committed.put(key, read);
                    return read;
                }
            }
        }
    }

    /** Call under the mutex, before the write. */
    void note(Object writer, UUID key, Optional<V> before, Optional<V> after) {
        Change<V> earlier = changes.get(key);
        if (earlier == null) {
            byWriter.computeIfAbsent(writer, any -> new ArrayList<>()).add(key);
            committed.remove(key);
            changes.put(key, new Change<>(writer, before, after));
        } else if (earlier.writer == writer) {
            changes.put(key, new Change<>(writer, earlier.before, after));
        } else {
            throw SqlFailures.lockTimeout(null);
        }
        generations[stripe(key)]++;
    }

    /** The keys of the rows that others are writing, and that matched before they did. */
    List<UUID> writtenByOthers(Object reader, Predicate<V> matched) {
        synchronized (mutex) {
            return changes.entrySet().stream()
                    .filter(entry -> entry.getValue().writer != reader
                            && entry.getValue().before.filter(matched).isPresent())
                    .map(Map.Entry::getKey)
                    .toList();
        }
    }

    /** Call under the mutex, when the writer's transaction has ended. */
    void finish(Object writer, boolean hasCommitted) {
        List<UUID> keys = byWriter.remove(writer);
        if (keys != null) {
            for (UUID key : keys) {
                Change<V> change = changes.remove(key);
                if (hasCommitted && change != null && change.after.isPresent()) {
                    committed.put(key, change.after);
                }
            }
        }
    }

    private static int stripe(UUID key) {
        return key.hashCode() & (STRIPES - 1);
    }
}
