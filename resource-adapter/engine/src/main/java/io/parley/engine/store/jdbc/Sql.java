package io.parley.engine.store.jdbc;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Statements on the current transaction's connection.
 *
 * <p>Tables are written {@code parley.name}, and the configured schema takes the place of {@code parley}. Values are
 * always bound: strings, numbers, booleans, {@code byte[]}, UUIDs, enums (by name) and null. A failure is a
 * {@link io.parley.BrokerException}. On Derby a query reads uncommitted rows, so that it never waits: hold a lock
 * that keeps writers out where that matters, and update or delete by whole primary key only.
 *
 * <p>Four comments steer a planner that needs it. After a table, {@code index=NAME} and {@code key=NAME} say to read it
 * by that index or primary key, and {@code by key} says to look up each of its rows and not to hash them all. After FROM,
 * {@code in order} says to join the tables as they are written.
 */
public interface Sql {
    <T> List<T> query(String sql, Function<Row, T> reader, @Nullable Object... values);

    default <T> Optional<T> first(String sql, Function<Row, T> reader, @Nullable Object... values) {
        return query(sql, reader, values).stream().findFirst();
    }

    /** Writes now, and returns the number of rows. */
    int update(String sql, @Nullable Object... values);

    /** Writes one statement before the next or the end of the operation, so that several share a round trip. */
    void write(String sql, @Nullable Object... values);

    /** {@linkplain #write Writes} one new row. The columns are separated by commas. */
    default void insert(String table, String columns, @Nullable Object... values) {
        write("INSERT INTO " + table + " (" + columns + ") VALUES (?" + ", ?".repeat(values.length - 1) + ")", values);
    }
}
