package io.parley.engine.admin.browse;

import io.parley.BrokerException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Part of a list. A part is asked for by a cursor: null for the first, {@link #LAST}, or one that a page has given.
 *
 * @param total how many the whole list has
 * @param previous the cursor of the part before it; null at the start
 * @param next the cursor of the part after it; null at the end
 */
public record Page<T>(
        List<T> items,
        long total,
        @Nullable String previous,
        @Nullable String next) {
    /** The cursor of any list's last part. */
    public static final String LAST = "last";

    private static final String AFTER = "after.";
    private static final String BEFORE = "before.";

    /** Reads a list that is in the order of a key. Derby cannot read an index backwards, and sorts instead. */
    public interface KeyReader<K, R> {
        /** Up to {@code max} rows beyond a key, the nearest first. Without a key, from that end of the list. */
        List<R> read(@Nullable K key, boolean backwards, int max);
    }

    /** Reads a list by position. */
    public interface OffsetReader<T> {
        List<T> read(long offset, int max);
    }

    /**
     * A part of a list whose rows come and go, or that is too long to skip through.
     *
     * @param keyOf a row's key as text
     * @param parser its inverse, which throws {@link IllegalArgumentException} for other text
     */
    public static <K, R> Page<R> byKey(
            @Nullable String cursor,
            int size,
            long total,
            Function<R, String> keyOf,
            Function<String, K> parser,
            KeyReader<K, R> reader) {
        boolean backwards = cursor != null && !cursor.startsWith(AFTER);
        K key = cursor == null || cursor.equals(LAST) ? null : parsed(cursor, backwards ? BEFORE : AFTER, parser);
        List<R> rows = reader.read(key, backwards, size + 1);
        boolean more = rows.size() > size;
        if (key != null && (rows.isEmpty() || (backwards && !more))) {
            // It has reached an end of the list, which may have shrunk since the cursor was made.
            return byKey(backwards ? null : LAST, size, total, keyOf, parser, reader);
        }
        List<R> shown = new ArrayList<>(more ? rows.subList(0, size) : rows);
        if (backwards) {
            Collections.reverse(shown);
        }
        return new Page<>(
                List.copyOf(shown),
                total,
                (backwards ? more : key != null) ? BEFORE + keyOf.apply(shown.get(0)) : null,
                (backwards ? key != null : more) ? AFTER + keyOf.apply(shown.get(shown.size() - 1)) : null);
    }

    /** A part by its number, from 1. A number beyond the end gives the last. */
    public static <T> Page<T> byNumber(@Nullable String cursor, int size, long total, OffsetReader<T> reader) {
        long last = Math.max(1, (total + size - 1) / size);
        long wanted = cursor == null ? 1 : cursor.equals(LAST) ? last : parsed(cursor, "", Long::parseLong);
        long number = Math.max(1, Math.min(wanted, last));
        return new Page<>(
                reader.read((number - 1) * size, size),
                total,
                number > 1 ? Long.toString(number - 1) : null,
                number < last ? Long.toString(number + 1) : null);
    }

    /** The same part with other items. Those that have gone meanwhile are left out. */
    public <U> Page<U> map(Function<T, Optional<U>> item) {
        return new Page<>(
                items.stream().flatMap(row -> item.apply(row).stream()).toList(), total, previous, next);
    }

    private static <K> K parsed(String cursor, String prefix, Function<String, K> parser) {
        String refusal = "'" + cursor + "' is not a place in this list; begin at its first page.";
        if (!cursor.startsWith(prefix)) {
            throw new BrokerException(refusal);
        }
        try {
            return parser.apply(cursor.substring(prefix.length()));
        } catch (IllegalArgumentException e) {
            throw new BrokerException(refusal, e);
        }
    }
}
