package io.parley.engine.runner.query;

import io.parley.BrokerException;
import io.parley.engine.script.statement.DataType;
import io.parley.engine.script.statement.DataType.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A value and its type. A condition is a BIT, and NULL when it is unknown.
 *
 * @param data a String (XML too), byte array, Long, BigDecimal, UUID or Instant; null for NULL
 */
public record Value(Kind kind, @Nullable Object data) {
    public static final Value NULL = new Value(Kind.VARBINARY, null);
    static final Value UNKNOWN = new Value(Kind.BIT, null);

    /** The value of a Java object, whose class decides the type. */
    public static Value of(@Nullable Object data) {
        if (data == null || data instanceof Value) {
            return data == null ? NULL : (Value) data;
        }
        if (data instanceof Boolean flag) {
            return new Value(Kind.BIT, flag ? 1L : 0L);
        }
        if (data instanceof Integer || data instanceof Long) {
            return new Value(data instanceof Long ? Kind.BIGINT : Kind.INT, ((Number) data).longValue());
        }
        if (data instanceof byte[]) {
            return new Value(Kind.VARBINARY, data);
        }
        if (data instanceof UUID || data instanceof Instant) {
            return new Value(data instanceof UUID ? Kind.UNIQUEIDENTIFIER : Kind.DATETIME, data);
        }
        return new Value(Kind.NVARCHAR, data.toString());
    }

    /** A name that compares byte for byte. */
    public static Value exact(@Nullable String name) {
        return new Value(Kind.EXACT_NAME, name);
    }

    public boolean isNull() {
        return data == null;
    }

    public boolean isTrue() {
        return !isNull() && as(Kind.BIT).number() != 0;
    }

    public Value as(Kind other) {
        return Conversions.convert(this, DataType.of(other), 0);
    }

    /** The value as text. Like the others below, not for NULL. */
    public String text() {
        return (String) present(kind.isText() ? kind : Kind.NVARCHAR);
    }

    public long number() {
        return (Long) present(Kind.BIGINT);
    }

    public UUID guid() {
        return (UUID) present(Kind.UNIQUEIDENTIFIER);
    }

    public byte[] bytes() {
        return (byte[]) present(Kind.VARBINARY);
    }

    BigDecimal decimal() {
        return (BigDecimal) present(Kind.DECIMAL);
    }

    Instant instant() {
        return (Instant) present(Kind.DATETIME);
    }

    /** As PRINT shows it: bytes in hexadecimal, and NULL as nothing. */
    public String printed() {
        return data == null ? "" : data instanceof byte[] bytes ? Conversions.hex(bytes) : text();
    }

    private Object present(Kind wanted) {
        Object converted = kind == wanted ? data : as(wanted).data;
        if (converted == null) {
            throw new BrokerException("A value is NULL where one is needed; set it first.");
        }
        return converted;
    }
}
