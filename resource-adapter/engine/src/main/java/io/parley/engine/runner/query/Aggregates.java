package io.parley.engine.runner.query;

import io.parley.engine.script.statement.Expression;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** COUNT, MIN, MAX and SUM, over all rows of a query. */
final class Aggregates {
    static final Set<String> NAMES = Set.of("COUNT", "COUNT_BIG", "MIN", "MAX", "SUM");

    private Aggregates() {}

    static boolean within(@Nullable Expression expression) {
        return expression != null
                && ((expression instanceof Expression.Call call && NAMES.contains(call.function()))
                        || expression.operands().stream().anyMatch(Aggregates::within));
    }

    static Value of(Expression.Call call, Scope scope, Evaluator evaluator) {
        List<Scope> group = scope.group();
        if (group == null) {
            throw new UncatchableException(
                    147, call.function() + " belongs in a select list; Parley has no GROUP BY or HAVING.");
        }
        Stream<Value> values = group.stream()
                .map(row -> call.arguments().isEmpty()
                        ? Value.of(1)
                        : evaluator.value(call.arguments().get(0), row))
                .filter(value -> !value.isNull());
        return switch (call.function()) {
            case "MIN" -> values.min(Operators::compare).orElse(Value.NULL);
            case "MAX" -> values.max(Operators::compare).orElse(Value.NULL);
            case "SUM" ->
                values.reduce((sum, next) -> Operators.apply(sum, "+", next)).orElse(Value.NULL);
            default -> Value.of((int) values.count());
        };
    }
}
