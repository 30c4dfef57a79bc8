package io.parley.engine.admin.browse;

import org.jspecify.annotations.Nullable;

/**
 * Which part of a list is wanted.
 *
 * @param cursor as in {@link Page}
 * @param reach about how many rows to look at, from the list's start
 */
public record Paging(@Nullable String cursor, int size, long reach) {
    /** A reach that leaves nothing out. */
    public static final long ALL = Long.MAX_VALUE;
}
