package io.parley.engine.runner.query;

import io.parley.ResultTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a query gives. A column that has no name has the empty one. */
public record Rows(List<String> columns, List<List<Value>> rows) {
    public ResultTable toTable() {
        List<List<@Nullable Object>> plain = new ArrayList<>();
        for (List<Value> row : rows) {
            List<@Nullable Object> cells = new ArrayList<>();
            row.forEach(value -> cells.add(value.data()));
            plain.add(Collections.unmodifiableList(cells));
        }
        return new ResultTable(columns, Collections.unmodifiableList(plain));
    }
}
