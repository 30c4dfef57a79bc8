package io.parley.engine.store.derby;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Numbers the messages that arrive, and knows which are not committed yet. Use it under the mutex. */
final class UncommittedArrivals {

    private record Open(Object writer, long firstArrival) {}

    private final Map<UUID, List<Open>> bySide = new HashMap<>();
    private final IdentityHashMap<Object, List<UUID>> byWriter = new IdentityHashMap<>();
    private long lastArrival;

    void continueAfter(long arrival) {
        lastArrival = arrival;
    }

    long nextArrival() {
        return ++lastArrival;
    }

    /** Returns the first of the numbers for messages that a transaction is about to add for a side. */
    long begin(Object writer, UUID handle, int count) {
        long first = lastArrival + 1;
        lastArrival += count;
        List<Open> open = bySide.computeIfAbsent(handle, any -> new ArrayList<>(1));
        if (open.stream().noneMatch(other -> other.writer == writer)) {
            open.add(new Open(writer, first));
            byWriter.computeIfAbsent(writer, any -> new ArrayList<>()).add(handle);
        }
        return first;
    }

    /** What a side's peer has sent before this arrival is committed, or the reader's own. Ask before reading. */
    long horizon(Object reader, UUID handle) {
        long horizon = lastArrival + 1;
        for (Open open : bySide.getOrDefault(handle, List.of())) {
            horizon = open.writer == reader ? horizon : Math.min(horizon, open.firstArrival);
        }
        return horizon;
    }

    void finish(Object writer) {
        List<UUID> handles = byWriter.remove(writer);
        for (UUID handle : handles == null ? List.<UUID>of() : handles) {
            bySide.computeIfPresent(handle, (any, open) -> {
                open.removeIf(one -> one.writer == writer);
                return open.isEmpty() ? null : open;
            });
        }
    }
}
