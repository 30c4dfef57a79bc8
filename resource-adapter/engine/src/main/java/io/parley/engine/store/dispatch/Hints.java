package io.parley.engine.store.dispatch;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** At most one hint for each side, in the order to try them in. */
final class Hints {

    private final Map<UUID, Hint> bySide = new HashMap<>();
    private final NavigableSet<Hint> inOrder = new TreeSet<>();

    int size() {
        return bySide.size();
    }

    @Nullable
    Hint of(UUID handle) {
        return bySide.get(handle);
    }

    @Nullable
    Hint first(Predicate<Hint> wanted) {
        for (Hint hint : inOrder) {
            if (wanted.test(hint)) {
                return hint;
            }
        }
        return null;
    }

    Hint last() {
        return inOrder.last();
    }

    List<Hint> all(Predicate<Hint> wanted) {
        return inOrder.stream().filter(wanted).toList();
    }

    void put(Hint hint) {
        remove(hint.handle());
        bySide.put(hint.handle(), hint);
        inOrder.add(hint);
    }

    /** Takes a hint that has just been read from the database, unless the side's present one says as much. */
    void refresh(Hint read) {
        Hint known = bySide.get(read.handle());
        long progress = known == null ? 1 : received(read) - received(known);
        if (progress > 0 || (progress == 0 && known != null && read.arrival() <= known.arrival())) {
            put(read);
        }
    }

    void remove(UUID handle) {
        Hint old = bySide.remove(handle);
        if (old != null) {
            inOrder.remove(old);
        }
    }

    private static long received(Hint hint) {
        return hint.side().counters().receive();
    }
}
