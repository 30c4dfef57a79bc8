package io.parley.engine.store.catalog;

import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.RecordColumns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of definition is stored: a row keyed by {@code id} and, for a kind that holds a list, a row for each
 * item in a second table keyed by {@code (id, item)}.
 *
 * @param columns all but the key, separated by commas
 */
record DefinitionTable<T extends Definition, I>(
        Class<T> type,
        String table,
        String columns,
        Function<T, Values> writer,
        BiFunction<Row, List<I>, T> reader,
        @Nullable Items<T, I> items) {

    /** The table of a definition's list. */
    record Items<T, I>(
            String table,
            String columns,
            Function<T, List<I>> list,
            Function<I, Values> writer,
            Function<Row, I> reader) {}

    /** A row's values, in the order of its columns. */
    record Values(List<@Nullable Object> list) {
        static Values of(@Nullable Object... values) {
            return new Values(Arrays.asList(values));
        }
    }

    static <T extends Definition> DefinitionTable<T, Void> flat(
            Class<T> type, String table, String columns, Function<T, Values> writer, Function<Row, T> reader) {
        return new DefinitionTable<>(type, table, columns, writer, (row, none) -> reader.apply(row), null);
    }

    /** For a definition whose components are the columns, in the same order. */
    static <T extends Record & Definition> DefinitionTable<T, Void> flat(Class<T> type, String table, String columns) {
        var mapping = new RecordColumns<>(type);
        return flat(type, table, columns, value -> Values.of(mapping.values(value)), mapping::read);
    }

    List<Catalog.Entry> load(Sql sql) {
        Map<Integer, List<I>> lists = new HashMap<>();
        if (items != null) {
            Function<Row, I> item = items.reader;
            sql.query(
                            "SELECT id, " + items.columns + " FROM parley." + items.table + " ORDER BY id, item",
                            row -> Map.entry(row.integer(), item.apply(row)))
                    .forEach(read -> lists.computeIfAbsent(read.getKey(), id -> new ArrayList<>())
                            .add(read.getValue()));
        }
        return sql.query("SELECT id, " + columns + " FROM parley." + table, row -> {
            int id = row.integer();
            return new Catalog.Entry(id, reader.apply(row, lists.getOrDefault(id, List.of())));
        });
    }

    void insert(Sql sql, int id, Definition definition) {
        T value = type.cast(definition);
        insertRow(sql, table, "id, " + columns, List.of(id), writer.apply(value));
        insertItems(sql, id, value);
    }

    /** Updates the row in place, so that a reader of uncommitted rows never misses the object. */
    void update(Sql sql, int id, Definition before, Definition after) {
        sql.write(
                "UPDATE parley." + table + " SET " + columns.replace(",", " = ?,") + " = ? WHERE id = ?",
                Columns.joined(writer.apply(type.cast(after)).list.toArray(), id));
        deleteItems(sql, id, type.cast(before));
        insertItems(sql, id, type.cast(after));
    }

    void delete(Sql sql, int id, Definition definition) {
        sql.write("DELETE FROM parley." + table + " WHERE id = ?", id);
        deleteItems(sql, id, type.cast(definition));
    }

    private void insertItems(Sql sql, int id, T value) {
        if (items != null) {
            int item = 0;
            for (I each : items.list.apply(value)) {
                insertRow(
                        sql, items.table, "id, item, " + items.columns, List.of(id, item++), items.writer.apply(each));
            }
        }
    }

    private void deleteItems(Sql sql, int id, T value) {
        if (items != null) {
            for (int item = items.list.apply(value).size() - 1; item >= 0; item--) {
                sql.write("DELETE FROM parley." + items.table + " WHERE id = ? AND item = ?", id, item);
            }
        }
    }

    private static void insertRow(Sql sql, String table, String columns, List<Integer> key, Values rest) {
        sql.insert("parley." + table, columns, Columns.joined(key.toArray(), rest.list.toArray()));
    }
}
