package io.parley.engine.script.parse;

import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.grammar.TSqlParser.DataTypeContext;
import io.parley.engine.script.grammar.TSqlParser.ExpressionContext;
import io.parley.engine.script.grammar.TSqlParser.NameContext;
import io.parley.engine.script.grammar.TSqlParser.NegationContext;
import io.parley.engine.script.grammar.TSqlParser.PredicateContext;
import io.parley.engine.script.grammar.TSqlParser.PrimaryContext;
import io.parley.engine.script.grammar.TSqlParser.SignedContext;
import io.parley.engine.script.grammar.TSqlParser.ValueContext;
import io.parley.engine.script.statement.DataType;
import io.parley.engine.script.statement.Expression;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a value or a condition into an {@link Expression}. */
public final class ExpressionReader {
    private static final int CAST_LENGTH = 30;

    private ExpressionReader() {}

    public static Expression expression(ExpressionContext expression) {
        return chain(
                expression, expression.conjunction(), both -> chain(both, both.negation(), ExpressionReader::negation));
    }

    public static Expression value(ValueContext value) {
        return chain(value, value.product(), product -> chain(product, product.signed(), ExpressionReader::signed));
    }

    static @Nullable Expression optional(@Nullable ValueContext value) {
        return value == null ? null : value(value);
    }

    /** The type, with the length that T-SQL gives one in this place when it names none. */
    static DataType type(DataTypeContext type, int unstatedLength) {
        int length = type.OPENING() == null ? unstatedLength : DataType.MAX;
        if (type.length != null && type.length.getText().length() < 10) {
            length = Integer.parseInt(type.length.getText());
        }
        return DataType.named(type.name().getText(), length)
                .orElseThrow(
                        () -> ClauseReader.error(
                                type,
                                2715,
                                "Parley does not have this type; use NVARCHAR, VARCHAR, VARBINARY, XML, UNIQUEIDENTIFIER, INT, BIGINT, BIT, DECIMAL or DATETIME."));
    }

    static Expression number(ParserRuleContext place, String digits) {
        if (digits.length() > 39 || digits.indexOf('.') != digits.lastIndexOf('.')) {
            throw ClauseReader.error(place, 1007, "This is not a number of up to 38 digits; correct it.");
        }
        return digits.length() < 19 && !digits.contains(".")
                ? Expression.Literal.of(Long.parseLong(digits))
                : new Expression.Literal(DataType.Kind.DECIMAL, new BigDecimal(digits));
    }

    private static <T> Expression chain(ParserRuleContext whole, List<T> operands, Function<T, Expression> reader) {
        if (operands.size() == 1) {
            return reader.apply(operands.get(0));
        }
        List<String> operators = whole.children.stream()
                .filter(TerminalNode.class::isInstance)
                .map(operator -> operator.getText().toUpperCase(Locale.ROOT))
                .toList();
        return new Expression.Chain(operands.stream().map(reader).toList(), operators);
    }

    private static Expression negation(NegationContext negation) {
        PredicateContext predicate = negation.predicate();
        int nots = negation.NOT().size() + (predicate.NOT() == null ? 0 : 1);
        return nots % 2 == 0 ? predicate(predicate) : new Expression.Call("NOT", List.of(predicate(predicate)));
    }

    private static Expression predicate(PredicateContext predicate) {
        if (predicate.EXISTS() != null) {
            return new Expression.Exists(QueryReader.query(predicate.query()));
        }
        List<Expression> values = new ArrayList<>();
        for (ValueContext value : predicate.value()) {
            values.add(value(value));
        }
        Expression left = values.get(0);
        if (predicate.query() != null) {
            values.add(new Expression.Subquery(QueryReader.query(predicate.query())));
        }
        if (predicate.IS() != null || predicate.IN() != null) {
            return new Expression.Call(predicate.IS() != null ? "IS NULL" : "IN", values);
        }
        if (predicate.BETWEEN() != null) {
            return new Expression.Call("BETWEEN", values);
        }
        return values.size() == 1
                ? left
                : Expression.Chain.of(
                        left,
                        predicate.LIKE() != null
                                ? "LIKE"
                                : predicate.getChild(1).getText(),
                        values.get(1));
    }

    private static Expression signed(SignedContext signed) {
        Expression primary = primary(signed.primary());
        return signed.MINUS().size() % 2 == 0 ? primary : Expression.Chain.of(Expression.Literal.of(0), "-", primary);
    }

    private static Expression primary(PrimaryContext primary) {
        String text = primary.getStart().getText();
        if (primary.qualifiedName() != null || primary.LEFT() != null) {
            return named(primary);
        }
        return switch (primary.getStart().getType()) {
            case TSqlParser.NULL -> Expression.Literal.NULL;
            case TSqlParser.WHOLE_NUMBER, TSqlParser.DECIMAL_NUMBER -> number(primary, text);
            case TSqlParser.BYTES -> new Expression.Literal(DataType.Kind.VARBINARY, ClauseReader.bytes(text));
            case TSqlParser.TEXT -> new Expression.Literal(DataType.Kind.VARCHAR, text);
            case TSqlParser.UNICODE_TEXT -> Expression.Literal.of(text);
            case TSqlParser.VARIABLE -> new Expression.Variable(text);
            case TSqlParser.CAST, TSqlParser.CONVERT ->
                new Expression.Cast(
                        value(primary.value(0)), type(primary.dataType(), CAST_LENGTH), optional(primary.value(1)));
            case TSqlParser.CASE -> choice(primary);
            default ->
                primary.query() != null
                        ? new Expression.Subquery(QueryReader.query(primary.query()))
                        : expression(primary.expression(0));
        };
    }

    private static Expression named(PrimaryContext primary) {
        List<String> parts = primary.LEFT() != null
                ? List.of("LEFT")
                : primary.qualifiedName().name().stream()
                        .map(NameContext::getText)
                        .toList();
        String last = parts.get(parts.size() - 1);
        if (primary.arguments() != null) {
            return new Expression.Call(
                    last.toUpperCase(Locale.ROOT),
                    primary.arguments().expression().stream()
                            .map(ExpressionReader::expression)
                            .toList());
        }
        if (ClauseReader.keyword(primary).equals("CURRENT_TIMESTAMP")) {
            return new Expression.Call("GETDATE", List.of());
        }
        return new Expression.Column(parts.size() == 1 ? null : parts.get(parts.size() - 2), last);
    }

    private static Expression choice(PrimaryContext choice) {
        List<Expression> arguments = new ArrayList<>();
        Expression subject = choice.getChild(1) instanceof ValueContext value ? value(value) : null;
        if (subject != null) {
            arguments.add(subject);
        }
        List<ExpressionContext> tests = choice.expression();
        for (int i = 0; i < tests.size(); i++) {
            arguments.add(expression(tests.get(i)));
            arguments.add(value(choice.results.get(i)));
        }
        arguments.add(Objects.requireNonNullElse(optional(choice.otherwise), Expression.Literal.NULL));
        return new Expression.Call(subject == null ? "CASE" : "CASE OF", arguments);
    }
}
