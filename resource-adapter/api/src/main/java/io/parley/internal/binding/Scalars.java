package io.parley.internal.binding;

import static java.util.Map.entry;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the values that XML and JSON spell alike, and takes only a text that says just such a value. */
final class Scalars {
    private static final Pattern WHOLE = Pattern.compile("[+-]?[0-9]+");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([eE][+-]?[0-9]+)?");
    private static final Pattern NOT_FINITE = Pattern.compile("NaN|[+-]?(INF|Infinity)");
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final Map<Class<?>, Function<String, Object>> PARSERS = Map.ofEntries(
            entry(Byte.class, text -> Byte.valueOf(shaped(WHOLE, text))),
            entry(Short.class, text -> Short.valueOf(shaped(WHOLE, text))),
            entry(Integer.class, text -> Integer.valueOf(shaped(WHOLE, text))),
            entry(Long.class, text -> Long.valueOf(shaped(WHOLE, text))),
            entry(BigInteger.class, text -> new BigInteger(shaped(WHOLE, text))),
            entry(BigDecimal.class, text -> new BigDecimal(shaped(DECIMAL, text))),
            entry(Float.class, text -> floating(text, Float::valueOf)),
            entry(Double.class, text -> floating(text, Double::valueOf)),
            entry(UUID.class, text -> UUID.fromString(shaped(UUID_FORM, text))),
            entry(URI.class, URI::create),
            entry(Currency.class, Currency::getInstance),
            entry(Duration.class, Duration::parse),
            entry(Period.class, Period::parse),
            entry(Instant.class, Instant::parse),
            entry(LocalDate.class, LocalDate::parse),
            entry(LocalTime.class, LocalTime::parse),
            entry(LocalDateTime.class, LocalDateTime::parse),
            entry(OffsetTime.class, OffsetTime::parse),
            entry(OffsetDateTime.class, OffsetDateTime::parse),
            entry(ZonedDateTime.class, ZonedDateTime::parse),
            entry(Year.class, text -> Year.of(Integer.parseInt(shaped(WHOLE, text)))),
            entry(YearMonth.class, YearMonth::parse),
            entry(MonthDay.class, MonthDay::parse),
            entry(ZoneId.class, ZoneId::of),
            entry(ZoneOffset.class, ZoneOffset::of));

    private Scalars() {}

    static boolean includes(JavaType type) {
        return PARSERS.containsKey(type.boxed());
    }

    static Object parse(String field, JavaType type, String text) {
        try {
            return Objects.requireNonNull(PARSERS.get(type.boxed())).apply(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw MisfitException.value(
                    field, text, "a value of the type " + type.raw().getSimpleName());
        }
    }

    private static String shaped(Pattern shape, String text) {
        if (!shape.matcher(text).matches()) {
            throw new IllegalArgumentException();
        }
        return text;
    }

    /** Fractions are rounded, as these types are meant to. Nothing becomes zero, infinite or another whole number. */
    private static Number floating(String text, Function<String, Number> parser) {
        if (NOT_FINITE.matcher(text).matches()) {
            return parser.apply(text.replace("INF", "Infinity"));
        }
        var written = new BigDecimal(shaped(DECIMAL, text));
        Number number = parser.apply(text);
        double value = number.doubleValue();
        if (Double.isInfinite(value) || (value == 0 && written.signum() != 0)) {
            throw new IllegalArgumentException();
        }
        if (WHOLE.matcher(text).matches()) {
            var digits = new MathContext(written.stripTrailingZeros().precision());
            if (new BigDecimal(value, digits).compareTo(written) != 0) {
                throw new IllegalArgumentException();
            }
        }
        return number;
    }
}
