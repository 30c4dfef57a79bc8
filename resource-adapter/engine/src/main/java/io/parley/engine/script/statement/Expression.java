package io.parley.engine.script.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value or a condition. */
public interface Expression {
    /** The expressions directly inside this one, apart from those of a query. */
    default List<Expression> operands() {
        return List.of();
    }

    /** A constant: a String, a Long, a BigDecimal, a byte array or null. */
    record Literal(DataType.Kind kind, @Nullable Object value) implements Expression {
        public static final Literal NULL = new Literal(DataType.Kind.VARBINARY, null);

        public static Literal of(long number) {
            return new Literal(number == (int) number ? DataType.Kind.INT : DataType.Kind.BIGINT, number);
        }

        public static Literal of(String text) {
            return new Literal(DataType.Kind.NVARCHAR, text);
        }
    }

    /** A name that starts with one or two {@code @}. */
    record Variable(String name) implements Expression {}

    /** A column, perhaps with the name or alias of its source. */
    record Column(@Nullable String source, String name) implements Expression {}

    /**
     * A function, in upper case. NOT, IS NULL and IN count as functions, and so does CASE, whose arguments are
     * conditions and results in turn and then the ELSE; CASE OF has the value that it tests before them. {@code COUNT(*)} has no arguments.
     */
    record Call(String function, List<Expression> arguments) implements Expression {
        @Override
        public List<Expression> operands() {
            return arguments;
        }
    }

    /** Operands with operators of one precedence between them. It is flat, so that its length costs no stack. */
    record Chain(List<Expression> operands, List<String> operators) implements Expression {
        public static Chain of(Expression left, String operator, Expression right) {
            return new Chain(List.of(left, right), List.of(operator));
        }
    }

    /** CAST or CONVERT. */
    record Cast(Expression value, DataType type, @Nullable Expression style) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(value);
        }
    }

    /** A query in parentheses. */
    record Subquery(Query query) implements Expression {}

    /** EXISTS. */
    record Exists(Query query) implements Expression {}

    /** A condition that Parley cannot work out, and why. */
    record Unknown(String reason) implements Expression {}
}
