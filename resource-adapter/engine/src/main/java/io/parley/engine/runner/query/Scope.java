package io.parley.engine.runner.query;

import io.parley.engine.model.NearMisses;
import io.parley.engine.script.statement.Expression;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The current row of one source, in front of those of the sources before it and of the queries around it.
 *
 * @param group the rows that COUNT and its like are over, in a query that has them
 */
record Scope(
        @Nullable Scope outer,
        String alias,
        RowSource<?> view,
        IntFunction<Value> row,
        @Nullable List<Scope> group) {
    static final Scope NONE = new Scope(null, "", RowSource.of(List::of), column -> Value.NULL, null);

    Scope with(String name, RowSource<?> source, IntFunction<Value> current) {
        return new Scope(this, name, source, current, null);
    }

    Scope over(List<Scope> rows) {
        return new Scope(this, "", NONE.view, NONE.row, rows);
    }

    /** The nearest scope that has the column. */
    Optional<Scope> holding(Expression.Column column) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            if ((column.source() == null || scope.alias.equalsIgnoreCase(column.source()))
                    && scope.view.indexOf(column.name()) >= 0) {
                return Optional.of(scope);
            }
        }
        return Optional.empty();
    }

    Value value(Expression.Column column) {
        Scope holder = holding(column)
                .orElseThrow(() -> new UncatchableException(
                        207,
                        "There is no column '" + column.name() + "'"
                                + (view.columns().isEmpty()
                                        ? " here; write a string in single quotes, and a variable with its @."
                                        : "; SELECT * shows those that there are.")
                                + NearMisses.hint(column.name(), view.columns())));
        return holder.row.apply(holder.view.indexOf(column.name()));
    }
}
