package io.parley.engine.script.ddl;

import io.parley.engine.model.definition.Condition;
import io.parley.engine.model.definition.Condition.Operator;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.script.grammar.TSqlParser.AllHeadersContext;
import io.parley.engine.script.grammar.TSqlParser.AnyHeadersContext;
import io.parley.engine.script.grammar.TSqlParser.HeaderConditionContext;
import io.parley.engine.script.grammar.TSqlParser.HeaderTestContext;
import io.parley.engine.script.grammar.TSqlParser.HeaderValueContext;
import io.parley.engine.script.parse.ClauseReader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;

/** Reads a subscription's WHERE. */
final class HeaderConditions {
    private HeaderConditions() {}

    /** The conditions that must all hold. */
    static List<Condition> read(AnyHeadersContext where) {
        Condition whole = any(where);
        List<Condition> conditions = whole instanceof Condition.All all ? all.parts() : List.of(whole);
        Set<String> fixed = new HashSet<>();
        for (Condition condition : conditions) {
            if (Subscription.isTextEquality(condition)
                    && condition instanceof Condition.Comparison it
                    && !fixed.add(it.header())) {
                throw ClauseReader.error(
                        where,
                        1039,
                        "The header '" + it.header() + "' is given twice; for any of several values, use IN.");
            }
        }
        return conditions;
    }

    private static Condition any(AnyHeadersContext any) {
        return joined(any.allHeaders().stream().map(HeaderConditions::all).toList(), Condition.Any::new);
    }

    private static Condition all(AllHeadersContext all) {
        return joined(all.headerTest().stream().map(HeaderConditions::test).toList(), Condition.All::new);
    }

    private static Condition test(HeaderTestContext test) {
        Condition inner = test.anyHeaders() != null ? any(test.anyHeaders()) : condition(test.headerCondition());
        return test.NOT().size() % 2 == 0 ? inner : negated(inner);
    }

    private static Condition condition(HeaderConditionContext test) {
        String header = ClauseReader.text(test.name(), "A header's name", Subscription.MAX_HEADER, 103);
        Condition plain;
        if (test.IS() != null) {
            plain = new Condition.IsNull(header);
        } else if (test.LIKE() != null) {
            plain = new Condition.Comparison(header, Operator.LIKE, text(test.string()), false);
        } else {
            Operator operator = test.operator == null ? Operator.EQUAL : operator(test.operator.getText());
            plain = joined(
                    test.headerValue().stream()
                            .map(value -> comparison(header, operator, value))
                            .toList(),
                    Condition.Any::new);
        }
        return test.NOT() == null ? plain : negated(plain);
    }

    private static Condition comparison(String header, Operator operator, HeaderValueContext value) {
        if (value.number() != null && !value.getText().matches("-?(\\d+\\.?\\d*|\\.\\d+)")) {
            throw ClauseReader.error(value, 102, "This is no number; write one such as 12.5, or put text in quotes.");
        }
        return new Condition.Comparison(header, operator, text(value), value.number() != null);
    }

    private static Operator operator(String symbol) {
        return switch (symbol) {
            case "=" -> Operator.EQUAL;
            case "<" -> Operator.LESS;
            case ">" -> Operator.GREATER;
            case "<=", "!>" -> Operator.AT_MOST;
            case ">=", "!<" -> Operator.AT_LEAST;
            default -> Operator.UNEQUAL;
        };
    }

    private static String text(ParserRuleContext value) {
        return ClauseReader.text(value, "A header's value", Subscription.MAX_VALUE, 103);
    }

    private static Condition negated(Condition condition) {
        return condition instanceof Condition.Not not ? not.negated() : new Condition.Not(condition);
    }

    private static Condition joined(List<Condition> parts, Function<List<Condition>, Condition> junction) {
        return parts.size() == 1 ? parts.get(0) : junction.apply(parts);
    }
}
