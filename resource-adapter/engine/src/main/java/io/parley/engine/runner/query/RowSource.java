package io.parley.engine.runner.query;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.engine.model.view.CatalogAtTime;
import io.parley.engine.model.view.ViewDefinition;
import io.parley.engine.model.view.ViewDefinition.InShell;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.statement.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something to select from: its columns, and the way to its rows. One is made for each query that reads it. */
public final class RowSource<T> {
    /**
     * What the query is known to want. A view may use it to read less; the query filters the rows in any case.
     *
     * @param equal the values that columns must have, by lower-case name
     * @param most how many of the view's first rows are enough
     */
    public record Wanted(Map<String, Value> equal, int most) {
        public Optional<Value> value(String column) {
            return Optional.ofNullable(equal.get(column)).filter(value -> !value.isNull());
        }
    }

    private final Function<Wanted, List<T>> finder;
    private final List<String> names = new ArrayList<>();
    private final List<Function<T, @Nullable Object>> readers = new ArrayList<>();

    private RowSource(Function<Wanted, List<T>> finder) {
        this.finder = finder;
    }

    /** A view whose rows are read once, all of them. */
    public static <T> RowSource<T> of(Supplier<List<T>> rows) {
        Map<Boolean, List<T>> read = new HashMap<>();
        return new RowSource<>(wanted -> read.computeIfAbsent(true, any -> rows.get()));
    }

    /** A view that is asked again for each row that it is joined to. */
    public static <T> RowSource<T> searched(Function<Wanted, List<T>> finder) {
        return new RowSource<>(finder);
    }

    /** Adds a column, whose reader gives anything that {@link Value#of} takes. It is read only where it is used. */
    public RowSource<T> column(String name, Function<T, @Nullable Object> reader) {
        names.add(name);
        readers.add(reader);
        return this;
    }

    /** Adds the columns of a definition. */
    public RowSource<T> columns(ViewDefinition<T> definition, CatalogAtTime moment) {
        definition
                .columns()
                .forEach(it -> column(it.name(), row -> shown(it.term().of(row, moment), it.inShell())));
        return this;
    }

    public List<String> columns() {
        return Collections.unmodifiableList(names);
    }

    int indexOf(String column) {
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equalsIgnoreCase(column)) {
                return i;
            }
        }
        return -1;
    }

    List<IntFunction<Value>> rows(Wanted wanted) {
        return finder.apply(wanted).stream()
                .<IntFunction<Value>>map(
                        row -> column -> Value.of(readers.get(column).apply(row)))
                .toList();
    }

    private static @Nullable Object shown(@Nullable Object value, InShell inShell) {
        return switch (inShell) {
            case EXACT_NAME -> Value.exact((String) value);
            case TEXT -> Value.of(value).as(DataType.Kind.NVARCHAR);
            case PLAIN, ONLY -> value instanceof Body body ? bytes(body) : value;
        };
    }

    /** An empty body is NULL (SND-6). */
    private static byte @Nullable [] bytes(Body body) {
        if (body.length() > ScriptSource.MAX_SIZE) {
            throw new BrokerException(
                    "A body of " + body.length()
                            + " bytes is over the 64 MB that a script can hold; leave out message_body, or receive it from Java.");
        }
        return body.isEmpty() ? null : body.asBytes();
    }
}
