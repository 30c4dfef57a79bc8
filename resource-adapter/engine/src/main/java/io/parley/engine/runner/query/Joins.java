package io.parley.engine.runner.query;

import io.parley.engine.script.statement.Expression;
import io.parley.engine.script.statement.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rows that a query's FROM and WHERE leave. Each view is told the values that its columns must have. */
record Joins(Evaluator evaluator, Query query, List<RowSource<?>> views, Scope outer) {

    /** A row in which every column is NULL. */
    Scope blankRow() {
        Scope row = outer;
        for (int i = 0; i < views.size(); i++) {
            row = row.with(query.sources().get(i).alias(), views.get(i), column -> Value.NULL);
        }
        return row;
    }

    /** @param enough how many rows will be used */
    List<Scope> rows(int enough) {
        int most = views.size() == 1 && query.where() == null ? enough : Integer.MAX_VALUE;
        List<Scope> rows = List.of(outer);
        for (int i = 0; i < views.size(); i++) {
            List<Scope> joined = new ArrayList<>();
            for (Scope row : rows) {
                join(row, query.sources().get(i), views.get(i), most, joined);
            }
            rows = joined;
        }
        return rows.stream()
                .filter(row -> holds(query.where(), row))
                .limit(enough)
                .toList();
    }

    private void join(Scope left, Query.Source source, RowSource<?> view, int most, List<Scope> joined) {
        Scope blank = left.with(source.alias(), view, column -> Value.NULL);
        Map<String, Value> equal = new HashMap<>();
        noteEqualities(source.on(), blank, equal);
        noteEqualities(query.where(), blank, equal);
        int before = joined.size();
        List<IntFunction<Value>> found = view.rows(new RowSource.Wanted(equal, most));
        if (left.outer() != null) {
            evaluator.reread(found.size());
        }
        for (IntFunction<Value> values : found) {
            Scope row = left.with(source.alias(), view, values);
            if (holds(source.on(), row)) {
                joined.add(row);
            }
        }
        if (source.outer() && joined.size() == before) {
            joined.add(blank);
        }
    }

    private boolean holds(@Nullable Expression condition, Scope row) {
        return condition == null || evaluator.value(condition, row).isTrue();
    }

    private void noteEqualities(@Nullable Expression condition, Scope source, Map<String, Value> equal) {
        if (!(condition instanceof Expression.Chain chain)) {
            return;
        }
        if (chain.operators().get(0).equals("AND")) {
            chain.operands().forEach(each -> noteEqualities(each, source, equal));
        } else if (chain.operators().get(0).equals("=")) {
            for (int side = 0; side < 2; side++) {
                Expression other = chain.operands().get(1 - side);
                if (chain.operands().get(side) instanceof Expression.Column column
                        && isOf(source, column)
                        && isKnownBefore(source, other)) {
                    equal.put(column.name().toLowerCase(Locale.ROOT), evaluator.value(other, source));
                }
            }
        }
    }

    private boolean isOf(Scope source, Expression.Column column) {
        return blankRow()
                .holding(column)
                .filter(holder -> holder.view() == source.view())
                .isPresent();
    }

    private boolean isKnownBefore(Scope source, Expression expression) {
        if (expression instanceof Expression.Column column) {
            return !isOf(source, column)
                    && source.holding(column)
                            .filter(holder -> isOf(holder, column))
                            .isPresent();
        }
        return !(expression instanceof Expression.Subquery)
                && !(expression instanceof Expression.Exists)
                && expression.operands().stream().allMatch(operand -> isKnownBefore(source, operand));
    }
}
