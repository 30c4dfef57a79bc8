package io.parley.internal.binding;

import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbNumberFormat;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Locale;

/** Refuses the strings, numbers and truth values that JSON Binding would turn into something else. */
final class JsonScalars {
    private static final int MAX_LONG_DIGITS = 19;

    private JsonScalars() {}

    static boolean isDate(JavaType type) {
        return (type.is(TemporalAccessor.class) && !type.is(Enum.class))
                || type.is(Date.class)
                || type.is(Calendar.class);
    }

    static void checkText(String field, JavaType type, String text) {
        if (type.is(Boolean.class) && !text.equals("true") && !text.equals("false")) {
            throw MisfitException.value(field, text, "true or false");
        }
        if (type.is(Character.class) && text.length() != 1) {
            throw MisfitException.value(field, text, "one character");
        }
        if (type.raw().isEnum()) {
            List<String> names = Arrays.stream(type.raw().getEnumConstants())
                    .map(constant -> ((Enum<?>) constant).name())
                    .toList();
            if (!names.contains(text)) {
                throw MisfitException.value(field, text, "one of " + names);
            }
        }
        if (Scalars.includes(type)) {
            Scalars.parse(field, type, text);
        }
    }

    /** JSON has one kind of number, so 2.0 and 2e0 are as whole as 2. */
    static void checkNumber(String field, JavaType type, BigDecimal number) {
        BigDecimal bare = number.stripTrailingZeros();
        boolean whole = bare.scale() <= 0 && (long) bare.precision() - bare.scale() <= MAX_LONG_DIGITS;
        boolean floating = type.is(Double.class) || type.is(Float.class);
        checkText(field, type, whole && !floating ? bare.toPlainString() : number.toString());
    }

    /** A DecimalFormat stops at what it cannot read, and skips a separator of thousands wherever it is. */
    static void checkFormatted(String field, JavaType type, String text, JsonbNumberFormat wanted) {
        var symbols = DecimalFormatSymbols.getInstance(locale(wanted.locale()));
        var format = new DecimalFormat(wanted.value(), symbols);
        format.setParseBigDecimal(true);
        // French has changed its separator from one kind of space to another, and Yasson reads both.
        String spaced = symbols.getGroupingSeparator() == '\u202F' ? text.replace('\u00A0', '\u202F') : text;
        var position = new ParsePosition(0);
        if (!(format.parse(spaced, position) instanceof BigDecimal number)
                || position.getIndex() < spaced.length()
                || (spaced.indexOf(symbols.getGroupingSeparator()) >= 0
                        && !format.format(number).equals(spaced))) {
            throw MisfitException.value(field, text, "a number in the format " + wanted.value());
        }
        checkNumber(field, type, number);
    }

    /** A pattern takes 30 February for the last day of that month. */
    static void checkDate(String field, String text, JsonbDateFormat wanted) {
        if (List.of(JsonbDateFormat.DEFAULT_FORMAT, JsonbDateFormat.TIME_IN_MILLIS)
                .contains(wanted.value())) {
            return;
        }
        var format = DateTimeFormatter.ofPattern(wanted.value(), locale(wanted.locale()));
        try {
            TemporalAccessor read = format.parse(text);
            TemporalAccessor written = format.parseUnresolved(text, new ParsePosition(0));
            ChronoField day = ChronoField.DAY_OF_MONTH;
            if (written != null && written.isSupported(day) && written.getLong(day) > read.getLong(day)) {
                throw new DateTimeException("no such day");
            }
        } catch (DateTimeException e) {
            throw MisfitException.value(field, text, "a date in the format " + wanted.value());
        }
    }

    private static Locale locale(String tag) {
        return tag.equals(JsonbNumberFormat.DEFAULT_LOCALE) ? Locale.ROOT : Locale.forLanguageTag(tag);
    }
}
