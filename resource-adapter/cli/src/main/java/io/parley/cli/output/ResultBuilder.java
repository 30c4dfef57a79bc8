package io.parley.cli.output;

import io.parley.ResultTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds a result from objects, a column at a time. */
public final class ResultBuilder<T> {
    private final List<T> rows;
    private final Map<String, Function<T, @Nullable Object>> columns = new LinkedHashMap<>();

    public ResultBuilder(List<T> rows) {
        this.rows = rows;
    }

    public ResultBuilder<T> column(String name, Function<T, @Nullable Object> reader) {
        columns.put(name, reader);
        return this;
    }

    public ResultTable build() {
        return new ResultTable(
                List.copyOf(columns.keySet()), rows.stream().map(this::cells).toList());
    }

    private List<@Nullable Object> cells(T row) {
        List<@Nullable Object> cells = new ArrayList<>();
        columns.values().forEach(reader -> cells.add(reader.apply(row)));
        return cells;
    }
}
