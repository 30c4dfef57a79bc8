package io.parley.engine.runner.query;

import io.parley.BrokerException;
import io.parley.engine.script.statement.DataType.Kind;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One call of a function that looks at nothing but its arguments and the session. */
record Functions(String name, List<Value> arguments, Evaluator evaluator) {
    Value value() {
        return switch (name) {
            case "NOT" ->
                argument(0).isNull() ? Value.UNKNOWN : Value.of(!argument(0).isTrue());
            case "IS NULL" -> Value.of(argument(0).isNull());
            case "IN" ->
                arguments.stream()
                        .skip(1)
                        .map(each -> Operators.apply(argument(0), "=", each))
                        .reduce(Value.of(false), (any, next) -> Operators.apply(any, "OR", next));
            case "BETWEEN" ->
                Operators.apply(
                        Operators.apply(argument(0), ">=", argument(1)),
                        "AND",
                        Operators.apply(argument(0), "<=", argument(2)));
            case "ISNULL", "COALESCE" ->
                arguments.stream().filter(each -> !each.isNull()).findFirst().orElse(Value.NULL);
            case "NULLIF" -> Operators.apply(argument(0), "=", argument(1)).isTrue() ? Value.NULL : argument(0);
            case "CONCAT" -> concatenated();
            case "NEWID" -> Value.of(UUID.randomUUID());
            case "GETDATE", "GETUTCDATE", "SYSDATETIME", "SYSUTCDATETIME" ->
                Value.of(evaluator.context().now());
            case "ERROR_NUMBER", "ERROR_MESSAGE", "ERROR_LINE", "ERROR_SEVERITY", "ERROR_STATE", "ERROR_PROCEDURE" ->
                evaluator.variables().session(name);
            case "XACT_STATE" -> evaluator.variables().session(name);
            case "GET_TRANSMISSION_STATUS" ->
                unlessNull(
                        () -> evaluator.context().transmissionStatus(argument(0).guid()));
            case "DATEADD" ->
                unlessNull(() -> DateFunctions.add(
                        text(0), argument(1).number(), argument(2).instant()));
            case "DATEDIFF" ->
                unlessNull(() -> DateFunctions.between(
                        text(0), argument(1).instant(), argument(2).instant()));
            default -> ofText();
        };
    }

    Value argument(int index) {
        if (index >= arguments.size()) {
            throw new UncatchableException(174, name + " needs at least " + (index + 1) + " argument(s).");
        }
        return arguments.get(index);
    }

    String text(int index) {
        return argument(index).text();
    }

    Value unlessNull(Supplier<@Nullable Object> result) {
        return arguments.stream().anyMatch(Value::isNull) ? Value.NULL : Value.of(result.get());
    }

    private Value ofText() {
        return switch (name) {
            case "LEN" ->
                unlessNull(() -> argument(0).data() instanceof byte[] bytes
                        ? bytes.length
                        : text(0).stripTrailing().length());
            case "DATALENGTH" -> unlessNull(() -> argument(0).bytes().length);
            case "UPPER" -> changed(text -> text.toUpperCase(Locale.ROOT));
            case "LOWER" -> changed(text -> text.toLowerCase(Locale.ROOT));
            case "LTRIM" -> changed(String::stripLeading);
            case "RTRIM" -> changed(String::stripTrailing);
            case "TRIM" -> changed(String::strip);
            case "QUOTENAME" -> changed(text -> "[" + text.replace("]", "]]") + "]");
            case "LEFT" -> changed(text -> part(text, 0, count(1)));
            case "RIGHT" -> changed(text -> part(text, text.length() - count(1), count(1)));
            case "SUBSTRING" ->
                argument(0).data() instanceof byte[] bytes
                        ? unlessNull(() -> part(new String(bytes, StandardCharsets.ISO_8859_1), count(1) - 1, count(2))
                                .getBytes(StandardCharsets.ISO_8859_1))
                        : changed(text -> part(text, count(1) - 1, count(2)));
            case "REPLACE" -> changed(this::replaced);
            case "REPLICATE" ->
                changed(text -> {
                    Operators.requireFits(text.length() * count(1));
                    return text.repeat((int) count(1));
                });
            case "CHARINDEX" ->
                unlessNull(() -> text(1).toLowerCase(Locale.ROOT)
                                .indexOf(
                                        text(0).toLowerCase(Locale.ROOT), arguments.size() > 2 ? (int) count(2) - 1 : 0)
                        + 1);
            case "CHAR", "NCHAR" ->
                unlessNull(() ->
                        new Value(name.equals("CHAR") ? Kind.VARCHAR : Kind.NVARCHAR, String.valueOf((char) count(0))));
            default -> MetadataFunctions.function(this, evaluator.context().definitions());
        };
    }

    private String replaced(String text) {
        Matcher found = Pattern.compile(text(1), Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .matcher(text);
        Operators.requireFits(text.length() + found.results().count() * (text(2).length() - text(1).length()));
        return text(1).isEmpty() ? text : found.replaceAll(Matcher.quoteReplacement(text(2)));
    }

    private Value concatenated() {
        boolean wide =
                arguments.stream().anyMatch(each -> each.kind() == Kind.NVARCHAR || each.kind() == Kind.EXACT_NAME);
        Kind kind = wide ? Kind.NVARCHAR : Kind.VARCHAR;
        List<String> parts =
                arguments.stream().map(each -> each.as(kind).printed()).toList();
        Operators.requireFits(parts.stream().mapToLong(String::length).sum());
        return new Value(kind, String.join("", parts));
    }

    /** The first argument, edited. It keeps its type, and with that the bytes that it is sent as. */
    private Value changed(UnaryOperator<String> edit) {
        Kind kind = argument(0).kind().isText() ? argument(0).kind() : Kind.VARCHAR;
        return unlessNull(() -> new Value(kind, edit.apply(argument(0).as(kind).text())));
    }

    private long count(int index) {
        long count = argument(index).as(Kind.INT).number();
        if (count < 0) {
            throw new BrokerException(536, name + " is given a negative number.");
        }
        return count;
    }

    private static String part(String text, long start, long length) {
        return text.substring((int) Math.min(Math.max(start, 0), text.length()), (int)
                Math.min(Math.max(start + length, 0), text.length()));
    }
}
