package io.parley.engine.admin.browse;

import io.parley.engine.store.BrowseTables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Pages and counts rows in one pass from the start, and keeps only a page of them. So it needs no index for a filter,
 * and none that can be read backwards.
 */
final class Sieve<R> {
    private final Function<R, BrowseTables.Key> keyOf;
    private final Consumer<Consumer<R>> rows;
    private long total;

    /** @param rows hands over the rows in the order of their keys, each time that it is asked */
    Sieve(Function<R, BrowseTables.Key> keyOf, Consumer<Consumer<R>> rows) {
        this.keyOf = keyOf;
        this.rows = rows;
    }

    Page<R> page(@Nullable String cursor, int size) {
        Page<R> page = Page.byKey(cursor, size, 0, keyOf.andThen(Sieve::text), Sieve::key, this::read);
        return new Page<>(page.items(), total, page.previous(), page.next());
    }

    private List<R> read(BrowseTables.@Nullable Key from, boolean backwards, int max) {
        Deque<R> nearest = new ArrayDeque<>();
        total = 0;
        rows.accept(row -> {
            total++;
            if (backwards && (from == null || BrowseTables.Key.ORDER.compare(keyOf.apply(row), from) < 0)) {
                nearest.addFirst(row);
            } else if (!backwards
                    && nearest.size() < max
                    && (from == null || BrowseTables.Key.ORDER.compare(keyOf.apply(row), from) > 0)) {
                nearest.addLast(row);
            }
            if (nearest.size() > max) {
                nearest.removeLast();
            }
        });
        return List.copyOf(nearest);
    }

    private static String text(BrowseTables.Key key) {
        return key.handle() + "_" + key.number();
    }

    private static BrowseTables.Key key(String text) {
        int cut = Math.max(text.indexOf('_'), 0);
        return new BrowseTables.Key(UUID.fromString(text.substring(0, cut)), Long.parseLong(text.substring(cut + 1)));
    }
}
