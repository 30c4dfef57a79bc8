package io.parley.engine.runner.query;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.engine.script.statement.DataType;
import io.parley.engine.script.statement.DataType.Kind;
import io.parley.engine.script.statement.Guids;
import io.parley.engine.validation.XmlFragments;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** CAST and CONVERT, and the conversions that T-SQL makes unasked. */
final class Conversions {
    private static final DateTimeFormatter ODBC =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d{1,38}(\\.\\d{0,38})?|\\.\\d{1,38})");
    private static final Pattern DATE = Pattern.compile("(\\d{4})-?(\\d\\d)-?(\\d\\d)(?:[ T](\\d\\d:[\\d:.]+)Z?)?");

    private Conversions() {}

    /** @param style CONVERT's third argument, or 0 */
    static Value convert(Value value, DataType type, int style) {
        Kind to = type.kind();
        Object data = value.data();
        if (data == null) {
            return new Value(to, null);
        }
        return new Value(
                to,
                switch (to) {
                    case VARBINARY -> cut(bytes(value, data, style), type.length());
                    case VARCHAR, NVARCHAR, EXACT_NAME -> cut(text(data, to, style), type.length());
                    case XML -> value.kind() == Kind.XML ? data : xml(value, data);
                    case UNIQUEIDENTIFIER -> guid(value, data);
                    case DECIMAL -> decimal(value, data, to);
                    case DATETIME -> instant(value, data);
                    default -> whole(value, data, to);
                });
    }

    static String hex(byte[] bytes) {
        return "0x" + HexFormat.of().withUpperCase().formatHex(bytes);
    }

    private static byte[] cut(byte[] bytes, int length) {
        return bytes.length > length ? Arrays.copyOf(bytes, length) : bytes;
    }

    private static String cut(String text, int length) {
        return text.length() > length ? text.substring(0, length) : text;
    }

    private static byte[] bytes(Value value, Object data, int style) {
        if (!(data instanceof String text) || (style != 1 && style != 2)) {
            return BinaryForm.of(value.kind(), data).orElseThrow(() -> impossible(value, Kind.VARBINARY));
        }
        try {
            return HexFormat.of().parseHex(text.replaceFirst("^0[xX]", ""));
        } catch (IllegalArgumentException e) {
            throw new BrokerException(
                    8114, "The text is not hexadecimal; leave out CONVERT's style to get its own bytes.", e);
        }
    }

    private static String text(Object data, Kind to, int style) {
        if (data instanceof byte[] bytes) {
            return style == 1 || style == 2 ? hex(bytes).substring(style == 1 ? 0 : 2) : BinaryForm.text(bytes, to);
        }
        if (data instanceof Instant instant) {
            String full = ODBC.format(instant);
            return switch (style) {
                case 8, 108 -> full.substring(11, 19);
                case 14, 114 -> full.substring(11);
                case 23 -> full.substring(0, 10);
                case 112 -> full.substring(0, 10).replace("-", "");
                case 20, 120 -> full.substring(0, 19);
                case 126, 127 -> full.replace(' ', 'T');
                default -> full;
            };
        }
        if (data instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return data instanceof UUID ? data.toString().toUpperCase(Locale.ROOT) : data.toString();
    }

    /** Without its declaration, which would name an encoding that the text no longer has. */
    private static String xml(Value value, Object data) {
        if (!(data instanceof byte[]) && !(data instanceof String)) {
            throw impossible(value, Kind.XML);
        }
        try {
            String text = data instanceof byte[] bytes ? Body.bytes(bytes).asText() : (String) data;
            String bare =
                    text.replaceFirst("^\uFEFF?\\s*+<\\?xml\\s[^>]*+>", "").strip();
            // The xml type takes text outside any element too.
            XmlFragments.parse(Body.xml("<x>" + bare + "</x>"));
            return bare;
        } catch (BrokerException e) {
            Throwable reason = Objects.requireNonNullElse(e.getCause(), e);
            throw new BrokerException(9400, "The value is not well-formed XML: " + reason.getMessage(), e);
        }
    }

    private static UUID guid(Value value, Object data) {
        if (data instanceof UUID guid) {
            return guid;
        }
        if (data instanceof byte[] bytes) {
            return BinaryForm.guid(bytes);
        }
        if (!value.kind().isText()) {
            throw impossible(value, Kind.UNIQUEIDENTIFIER);
        }
        return Guids.parse((String) data)
                .orElseThrow(() -> new BrokerException(
                        8169,
                        "The text is not a UNIQUEIDENTIFIER; write it as '01234567-89AB-CDEF-0123-456789ABCDEF'."));
    }

    private static BigDecimal decimal(Value value, Object data, Kind to) {
        if (data instanceof BigDecimal || data instanceof Long) {
            return data instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) data;
        }
        if (!value.kind().isText()) {
            throw impossible(value, to);
        }
        String text = ((String) data).strip();
        if (to == Kind.BIT && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return text.equalsIgnoreCase("true") ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        if (!text.isEmpty() && !NUMBER.matcher(text).matches()) {
            throw new BrokerException(
                    245,
                    "The text is not a number, so it cannot become " + to
                            + "; to join a number to text, CAST it first.");
        }
        return text.isEmpty() ? BigDecimal.ZERO : new BigDecimal(text);
    }

    private static long whole(Value value, Object data, Kind to) {
        BigDecimal number = data instanceof byte[] bytes
                ? BigDecimal.valueOf(BinaryForm.whole(bytes, to))
                : decimal(value, data, to);
        if (to == Kind.BIT) {
            return number.signum() == 0 ? 0 : 1;
        }
        var whole = number.toBigInteger();
        if (to == Kind.TINYINT
                ? whole.signum() < 0 || whole.bitLength() > 8
                : whole.bitLength() >= BinaryForm.width(to) * 8) {
            throw new BrokerException(8115, "The number does not fit " + to + "; use a larger type.");
        }
        return whole.longValue();
    }

    private static Instant instant(Value value, Object data) {
        if (data instanceof Instant instant) {
            return instant;
        }
        if (!value.kind().isText()) {
            throw impossible(value, Kind.DATETIME);
        }
        Matcher date = DATE.matcher(((String) data).strip());
        String problem = "The text is not a date; write it as '2030-12-31 23:59:00'.";
        if (!date.matches()) {
            throw new BrokerException(241, problem);
        }
        try {
            return LocalDate.parse(date.group(1) + "-" + date.group(2) + "-" + date.group(3))
                    .atTime(LocalTime.parse(Objects.requireNonNullElse(date.group(4), "00:00")))
                    .toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new BrokerException(241, problem, e);
        }
    }

    private static BrokerException impossible(Value value, Kind to) {
        return new BrokerException(
                529, (value.kind().isText() ? "Text" : value.kind()) + " cannot be converted to " + to + ".");
    }
}
