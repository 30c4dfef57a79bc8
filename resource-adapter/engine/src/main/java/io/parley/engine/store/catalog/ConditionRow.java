package io.parley.engine.store.catalog;

import io.parley.engine.model.definition.Condition;
import java.util.ArrayList;
import java.util.List;

/**
 * One step of a subscription's WHERE, as its table has them: each comes after its operands, and what is left at the end
 * must all hold.
 *
 * @param operator a {@link Condition.Operator}, or one of this class's words
 * @param value of AND and OR, the number of their operands
 */
record ConditionRow(String operator, String header, String value, boolean isNumber) {
    private static final String IS_NULL = "IS_NULL";
    private static final String NOT = "NOT";
    private static final String AND = "AND";
    private static final String OR = "OR";

    static List<ConditionRow> of(List<Condition> conditions) {
        List<ConditionRow> rows = new ArrayList<>();
        conditions.forEach(condition -> add(condition, rows));
        return rows;
    }

    static List<Condition> conditions(List<ConditionRow> rows) {
        List<Condition> stack = new ArrayList<>();
        for (ConditionRow row : rows) {
            Condition condition = switch (row.operator) {
                case IS_NULL -> new Condition.IsNull(row.header);
                case NOT -> new Condition.Not(pop(stack, 1).get(0));
                case AND -> new Condition.All(pop(stack, Integer.parseInt(row.value)));
                case OR -> new Condition.Any(pop(stack, Integer.parseInt(row.value)));
                default ->
                    new Condition.Comparison(
                            row.header, Condition.Operator.valueOf(row.operator), row.value, row.isNumber);
            };
            stack.add(condition);
        }
        return stack;
    }

    private static void add(Condition condition, List<ConditionRow> rows) {
        if (condition instanceof Condition.Comparison it) {
            rows.add(new ConditionRow(it.operator().name(), it.header(), it.value(), it.isNumber()));
        } else if (condition instanceof Condition.IsNull it) {
            rows.add(new ConditionRow(IS_NULL, it.header(), "", false));
        } else if (condition instanceof Condition.Not it) {
            add(NOT, List.of(it.negated()), rows);
        } else if (condition instanceof Condition.All it) {
            add(AND, it.parts(), rows);
        } else {
            add(OR, ((Condition.Any) condition).parts(), rows);
        }
    }

    private static void add(String operator, List<Condition> operands, List<ConditionRow> rows) {
        operands.forEach(operand -> add(operand, rows));
        rows.add(new ConditionRow(operator, "", Integer.toString(operands.size()), false));
    }

    private static List<Condition> pop(List<Condition> stack, int count) {
        List<Condition> top = stack.subList(stack.size() - count, stack.size());
        List<Condition> operands = List.copyOf(top);
        top.clear();
        return operands;
    }
}
