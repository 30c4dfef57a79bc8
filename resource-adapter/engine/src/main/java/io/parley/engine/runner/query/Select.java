package io.parley.engine.runner.query;

import io.parley.engine.script.statement.Expression;
import io.parley.engine.script.statement.Query;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a query. */
final class Select {
    private record Output(
            String name, Expression value, @Nullable String variable) {}

    private record Sorted(Scope row, List<Value> keys) {}

    private final Evaluator evaluator;
    private final Query query;
    private final Joins joins;
    private final List<Output> outputs = new ArrayList<>();
    private final Scope outer;
    private final boolean aggregated;

    Select(Evaluator evaluator, Query query, List<RowSource<?>> views, Scope outer) {
        this.evaluator = evaluator;
        this.query = query;
        this.outer = outer;
        this.joins = new Joins(evaluator, query, views, outer);
        this.aggregated = query.items().stream().anyMatch(item -> Aggregates.within(item.value()));
        query.items().forEach(item -> addOutputs(item, views));
        // A wrong name must not pass unnoticed because there happen to be no rows.
        Scope blank = joins.blankRow();
        outputs.forEach(output -> resolve(output.value, blank));
        query.order().forEach(key -> resolve(sortValue(key), blank));
        Optional.ofNullable(query.where()).ifPresent(where -> resolve(where, blank));
    }

    boolean exists() {
        return aggregated || !joins.rows(1).isEmpty();
    }

    Rows run() {
        int top = evaluator.top(query.top());
        List<Scope> rows =
                joins.rows(aggregated || query.distinct() || !query.order().isEmpty() ? Integer.MAX_VALUE : top);
        boolean assigns = outputs.stream().anyMatch(output -> output.variable != null);
        List<List<Value>> result = new ArrayList<>();
        Set<List<String>> seen = new HashSet<>();
        for (Scope row : (aggregated ? Stream.of(outer.over(rows)) : sorted(rows))
                .filter(each -> !query.distinct() || seen.add(identity(each)))
                .limit(top)
                .toList()) {
            List<Value> values = new ArrayList<>();
            for (Output output : outputs) {
                Value value = evaluator.value(output.value, row);
                if (output.variable == null) {
                    values.add(value);
                } else {
                    evaluator.variables().set(output.variable, value);
                }
            }
            result.add(values);
        }
        return new Rows(assigns ? List.of() : outputs.stream().map(Output::name).toList(), result);
    }

    private List<String> identity(Scope row) {
        return outputs.stream()
                .map(output -> evaluator.value(output.value, row))
                .map(value -> value.isNull() + value.printed())
                .toList();
    }

    private void addOutputs(Query.Item item, List<RowSource<?>> views) {
        Expression value = item.value();
        if (value != null) {
            Optional.ofNullable(item.variable()).ifPresent(evaluator.variables()::type);
            outputs.add(new Output(
                    Objects.requireNonNullElse(
                            item.name(), value instanceof Expression.Column column ? column.name() : ""),
                    value,
                    item.variable()));
            return;
        }
        int before = outputs.size();
        for (int i = 0; i < views.size(); i++) {
            String alias = query.sources().get(i).alias();
            if (item.name() == null || alias.equalsIgnoreCase(item.name())) {
                views.get(i)
                        .columns()
                        .forEach(column -> outputs.add(new Output(column, new Expression.Column(alias, column), null)));
            }
        }
        if (outputs.size() == before) {
            throw new UncatchableException(
                    263, "The * has nothing to stand for; name a queue or a sys. view after FROM.");
        }
    }

    private void resolve(Expression expression, Scope blank) {
        if (expression instanceof Expression.Column column) {
            blank.value(column);
        }
        boolean unitFirst =
                expression instanceof Expression.Call call && DateFunctions.TAKE_A_UNIT.contains(call.function());
        expression.operands().stream().skip(unitFirst ? 1 : 0).forEach(operand -> resolve(operand, blank));
    }

    private Stream<Scope> sorted(List<Scope> rows) {
        List<Expression> keys = query.order().stream().map(this::sortValue).toList();
        return rows.stream()
                .map(row -> new Sorted(
                        row, keys.stream().map(key -> evaluator.value(key, row)).toList()))
                .sorted(this::compare)
                .map(Sorted::row);
    }

    private int compare(Sorted one, Sorted other) {
        for (int i = 0; i < one.keys.size(); i++) {
            int order = Integer.signum(Operators.compare(one.keys.get(i), other.keys.get(i)));
            if (order != 0) {
                return query.order().get(i).descending() ? -order : order;
            }
        }
        return 0;
    }

    /** A sort key may be the number or the name of a column of the result. */
    private Expression sortValue(Query.SortKey key) {
        if (key.value() instanceof Expression.Literal literal && literal.value() instanceof Long position) {
            if (position < 1 || position > outputs.size()) {
                throw new UncatchableException(
                        108, "ORDER BY " + position + " names no column; the result has " + outputs.size() + ".");
            }
            return outputs.get(position.intValue() - 1).value;
        }
        return outputs.stream()
                .filter(output -> key.value() instanceof Expression.Column column
                        && column.source() == null
                        && output.name.equalsIgnoreCase(column.name()))
                .map(Output::value)
                .findFirst()
                .orElse(key.value());
    }
}
