package io.parley.engine.admin.browse;

import io.parley.engine.store.browse.BrowseTables;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Pages and counts rows in one pass, and keeps only a page of them. So it needs no index for a filter,
 * and none that can be read backwards.
 */
final class PageCollector<R> {
    private final Function<R, BrowseTables.Key> keyOf;
    private final Consumer<Consumer<R>> rows;
    private long total;

    /** @param rows hands over the rows in any order, each time that it is asked */
    PageCollector(Function<R, BrowseTables.Key> keyOf, Consumer<Consumer<R>> rows) {
        this.keyOf = keyOf;
        this.rows = rows;
    }

    Page<R> page(@Nullable String cursor, int size) {
        Page<R> page = pageOf(cursor, size, 0, keyOf, this::read);
        return new Page<>(page.items(), total, page.previous(), page.next());
    }

    /** A page with the same cursors, of rows that can be found without a pass over all. */
    static <R> Page<R> pageOf(
            @Nullable String cursor,
            int size,
            long total,
            Function<R, BrowseTables.Key> keyOf,
            Page.KeyReader<BrowseTables.Key, R> reader) {
        return Page.byKey(cursor, size, total, keyOf.andThen(PageCollector::text), PageCollector::key, reader);
    }

    private List<R> read(BrowseTables.@Nullable Key from, boolean backwards, int max) {
        Comparator<BrowseTables.Key> onwards = backwards ? BrowseTables.Key.ORDER.reversed() : BrowseTables.Key.ORDER;
        Comparator<R> nearestFirst = Comparator.comparing(keyOf, onwards);
        var nearest = new PriorityQueue<>(nearestFirst.reversed());
        total = 0;
        rows.accept(row -> {
            total++;
            if ((from == null || onwards.compare(keyOf.apply(row), from) > 0)
                    && (nearest.size() < max || nearestFirst.compare(row, nearest.element()) < 0)) {
                nearest.add(row);
            }
            if (nearest.size() > max) {
                nearest.remove();
            }
        });
        return nearest.stream().sorted(nearestFirst).toList();
    }

    private static String text(BrowseTables.Key key) {
        return key.handle() + "_" + key.number();
    }

    private static BrowseTables.Key key(String text) {
        int cut = Math.max(text.indexOf('_'), 0);
        return new BrowseTables.Key(UUID.fromString(text.substring(0, cut)), Long.parseLong(text.substring(cut + 1)));
    }
}
