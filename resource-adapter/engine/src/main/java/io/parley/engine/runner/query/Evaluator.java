package io.parley.engine.runner.query;

import io.parley.BrokerException;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.script.statement.Expression;
import io.parley.engine.script.statement.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out expressions and queries. */
public final class Evaluator {
    private static final int MOST_ROWS = 2_000_000;

    private final QueryContext context;
    private final Variables variables;
    private long rowsRead;

    public Evaluator(QueryContext context, Variables variables) {
        this.context = context;
        this.variables = variables;
    }

    public Value value(Expression expression) {
        rowsRead = 0;
        return value(expression, Scope.NONE);
    }

    /** Runs a SELECT. One that sets variables gives rows without columns. */
    public Rows select(Query query) {
        rowsRead = 0;
        return new Select(
                        this,
                        query,
                        query.sources().stream().<RowSource<?>>map(this::source).toList(),
                        Scope.NONE)
                .run();
    }

    /** Runs a select list over the rows that RECEIVE has taken. */
    public Rows select(List<Query.Item> items, QueueName queue, RowSource<?> received) {
        rowsRead = 0;
        var query = new Query(
                false, null, items, List.of(new Query.Source(queue, queue.name(), false, null)), null, List.of());
        return new Select(this, query, List.of(received), Scope.NONE).run();
    }

    /** The number after TOP. */
    public int top(@Nullable Expression top) {
        Value most = top == null ? Value.of(Integer.MAX_VALUE) : value(top, Scope.NONE);
        if (most.isNull() || most.number() < 0) {
            throw new BrokerException(1014, "TOP needs a number that is not negative.");
        }
        return (int) Math.min(most.number(), Integer.MAX_VALUE);
    }

    /** Counts the rows that joins and subqueries go through, which can be without practical end. */
    void reread(int rows) {
        rowsRead += rows + 1L;
        if (rowsRead > MOST_ROWS) {
            throw new UncatchableException("The joins and subqueries go through over two million rows; narrow them.");
        }
    }

    QueryContext context() {
        return context;
    }

    Variables variables() {
        return variables;
    }

    Value value(Expression expression, Scope scope) {
        if (expression instanceof Expression.Literal literal) {
            return new Value(literal.kind(), literal.value());
        }
        if (expression instanceof Expression.Variable variable) {
            return variables.get(variable.name());
        }
        if (expression instanceof Expression.Column column) {
            return scope.value(column);
        }
        if (expression instanceof Expression.Chain chain) {
            return chain(chain, scope);
        }
        if (expression instanceof Expression.Call call) {
            return call(call, scope);
        }
        if (expression instanceof Expression.Cast cast) {
            return Conversions.convert(
                    value(cast.value(), scope),
                    cast.type(),
                    cast.style() == null ? 0 : (int) value(cast.style(), scope).number());
        }
        if (expression instanceof Expression.Exists exists) {
            return Value.of(subquery(exists.query(), scope).exists());
        }
        if (expression instanceof Expression.Subquery subquery) {
            List<Value> column = column(subquery, scope);
            if (column.size() > 1) {
                throw new BrokerException(
                        512, "The query in parentheses gives more than one row; narrow it, or add TOP (1).");
            }
            return column.isEmpty() ? Value.NULL : column.get(0);
        }
        throw new UncatchableException(((Expression.Unknown) expression).reason());
    }

    private Value chain(Expression.Chain chain, Scope scope) {
        Value result = value(chain.operands().get(0), scope);
        for (int i = 0; i < chain.operators().size(); i++) {
            String operator = chain.operators().get(i);
            if ((operator.equals("AND") && Operators.is(result, false))
                    || (operator.equals("OR") && Operators.is(result, true))) {
                break;
            }
            result = Operators.apply(result, operator, value(chain.operands().get(i + 1), scope));
        }
        return result;
    }

    private Value call(Expression.Call call, Scope scope) {
        List<Expression> arguments = call.arguments();
        if (Aggregates.NAMES.contains(call.function())) {
            return Aggregates.of(call, scope, this);
        }
        if (call.function().equals("CASE") || (call.function().equals("IIF") && arguments.size() == 3)) {
            return choice(arguments, Value::isTrue, scope);
        }
        if (call.function().equals("CASE OF") && arguments.size() > 3) {
            Value subject = value(arguments.get(0), scope);
            return choice(
                    arguments.subList(1, arguments.size()),
                    test -> Operators.apply(subject, "=", test).isTrue(),
                    scope);
        }
        List<Value> values = new ArrayList<>();
        for (Expression argument : arguments) {
            if (values.isEmpty()
                    && DateFunctions.TAKE_A_UNIT.contains(call.function())
                    && argument instanceof Expression.Column unit) {
                values.add(Value.of(unit.name()));
            } else if (!values.isEmpty()
                    && call.function().equals("IN")
                    && argument instanceof Expression.Subquery subquery) {
                values.addAll(column(subquery, scope));
            } else {
                values.add(value(argument, scope));
            }
        }
        return new Functions(call.function(), values, this).value();
    }

    /** The result has the type that prevails among all branches, as far as that shows without running the others. */
    private Value choice(List<Expression> arguments, Predicate<Value> holds, Scope scope) {
        int last = arguments.size() - 1;
        int branch = 0;
        while (branch < last && !holds.test(value(arguments.get(branch), scope))) {
            branch += 2;
        }
        Value chosen = value(arguments.get(Math.min(branch + 1, last)), scope);
        return chosen.as(IntStream.rangeClosed(1, last)
                .filter(i -> i % 2 == 1 || i == last)
                .mapToObj(arguments::get)
                .map(result -> result instanceof Expression.Cast cast
                        ? cast.type().kind()
                        : result instanceof Expression.Literal literal ? literal.kind() : chosen.kind())
                .reduce(chosen.kind(), BinaryOperator.maxBy(Comparator.naturalOrder())));
    }

    private List<Value> column(Expression.Subquery subquery, Scope scope) {
        Rows rows = subquery(subquery.query(), scope).run();
        if (rows.columns().size() != 1) {
            throw new UncatchableException(116, "A query in parentheses gives one column; take the others out.");
        }
        return rows.rows().stream().map(row -> row.get(0)).toList();
    }

    private Select subquery(Query query, Scope scope) {
        return new Select(
                this,
                query,
                query.sources().stream().<RowSource<?>>map(this::source).toList(),
                scope);
    }

    private RowSource<?> source(Query.Source source) {
        return source.name().name().startsWith("@")
                ? variables.view(source.name().name())
                : SystemViews.find(source.name(), context);
    }
}
