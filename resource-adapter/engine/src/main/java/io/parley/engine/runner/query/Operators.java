package io.parley.engine.runner.query;

import io.parley.BrokerException;
import io.parley.engine.model.Like;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.statement.DataType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Comparisons and arithmetic. Text compares without regard to case or trailing blanks, unless it is an exact name. */
final class Operators {
    private Operators() {}

    static Value apply(Value left, String operator, Value right) {
        if (operator.equals("AND") || operator.equals("OR")) {
            boolean decisive = operator.equals("OR");
            if (is(left, decisive) || is(right, decisive)) {
                return Value.of(decisive);
            }
            return left.isNull() || right.isNull() ? Value.UNKNOWN : Value.of(!decisive);
        }
        if (left.isNull() || right.isNull()) {
            return new Value(prevailing(left, right), null);
        }
        return switch (operator) {
            case "=" -> Value.of(compare(left, right) == 0);
            case "<>", "!=" -> Value.of(compare(left, right) != 0);
            case "<" -> Value.of(compare(left, right) < 0);
            case ">" -> Value.of(compare(left, right) > 0);
            case "<=", "!>" -> Value.of(compare(left, right) <= 0);
            case ">=", "!<" -> Value.of(compare(left, right) >= 0);
            case "LIKE" ->
                Value.of(Like.matches(folded(left, prevailing(left, right)), folded(right, prevailing(left, right))));
            default -> arithmetic(left, operator, right);
        };
    }

    /** Whether a condition is known, and is this. */
    static boolean is(Value condition, boolean truth) {
        return !condition.isNull() && condition.isTrue() == truth;
    }

    /** With NULL before all else. */
    static int compare(Value left, Value right) {
        if (left.isNull() || right.isNull()) {
            return Boolean.compare(right.isNull(), left.isNull());
        }
        Kind kind = prevailing(left, right);
        return switch (kind) {
            case VARBINARY -> Arrays.compareUnsigned(left.bytes(), right.bytes());
            case VARCHAR, NVARCHAR, EXACT_NAME, XML ->
                folded(left, kind).stripTrailing().compareTo(folded(right, kind).stripTrailing());
            case UNIQUEIDENTIFIER ->
                left.guid().toString().compareTo(right.guid().toString());
            case DATETIME -> left.instant().compareTo(right.instant());
            default -> left.as(kind).decimal().compareTo(right.as(kind).decimal());
        };
    }

    private static String folded(Value value, Kind kind) {
        String text = (kind.isText() ? value.as(kind) : value).text();
        return kind == Kind.EXACT_NAME ? text : text.toLowerCase(Locale.ROOT);
    }

    private static Kind prevailing(Value left, Value right) {
        return Collections.max(List.of(left.kind(), right.kind()));
    }

    private static Value arithmetic(Value left, String operator, Value right) {
        Kind kind = prevailing(left, right);
        if (operator.equals("+") && kind.isText()) {
            return new Value(kind, bounded(left.as(kind).text() + right.as(kind).text()));
        }
        if (operator.equals("+") && kind == Kind.VARBINARY) {
            requireFits((long) left.bytes().length + right.bytes().length);
            return Value.of(ByteBuffer.allocate(left.bytes().length + right.bytes().length)
                    .put(left.bytes())
                    .put(right.bytes())
                    .array());
        }
        if (!kind.isWhole() && kind != Kind.DECIMAL) {
            throw new BrokerException(
                    8117,
                    "The operator " + operator + " does not work on " + (kind.isText() ? "text" : kind)
                            + "; CAST the value first.");
        }
        BigDecimal a = left.as(kind).decimal();
        BigDecimal b = right.as(kind).decimal();
        if (b.signum() == 0 && (operator.equals("/") || operator.equals("%"))) {
            throw new BrokerException(8134, "Divide by zero.");
        }
        BigDecimal result = switch (operator) {
            case "+" -> a.add(b);
            case "-" -> a.subtract(b);
            case "*" -> a.multiply(b);
            case "/" -> a.divide(b, kind.isWhole() ? 0 : 6, RoundingMode.DOWN);
            default -> a.remainder(b);
        };
        if (result.precision() - result.scale() > 38) {
            throw new BrokerException(8115, "The number does not fit " + kind + "; keep to 38 digits.");
        }
        return new Value(Kind.DECIMAL, result.scale() > 38 ? result.setScale(38, RoundingMode.HALF_UP) : result)
                .as(Collections.max(List.of(kind, Kind.INT)));
    }

    static String bounded(String text) {
        requireFits(text.length());
        return text;
    }

    static void requireFits(long length) {
        if (length > ScriptSource.MAX_SIZE) {
            throw new BrokerException(
                    7119, "A script cannot build a value over 64 MB; send a larger body from Java, as a stream.");
        }
    }
}
