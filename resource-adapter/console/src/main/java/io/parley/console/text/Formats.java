package io.parley.console.text;

import io.parley.FailedMessage;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Rate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Numbers, sizes and times as the pages write them. Times are in UTC. */
public final class Formats {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern SYSTEM_TYPE =
            Pattern.compile("^http://schemas\\.microsoft\\.com/SQL/(ServiceBroker|Notifications)/");

    private Formats() {}

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Such as {@code 1 message} and {@code 1,200 messages}. */
    public static String count(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** At most three digits, as in {@code 0.5}, {@code 12} and {@code 1.25k}. */
    public static String brief(double number) {
        if (number >= 999.5) {
            return number >= 999_500 ? digits(number / 1e6) + "M" : digits(number / 1e3) + "k";
        }
        return digits(number >= 10 ? Math.rint(number) : Math.rint(number * 10) / 10);
    }

    public static String size(long bytes) {
        if (bytes < 1000) {
            return bytes + " B";
        }
        return bytes < 999_500 ? digits(bytes / 1e3) + " kB" : digits(bytes / 1e6) + " MB";
    }

    /** In its two largest units, as in {@code 3 min 20 s}. */
    public static String span(double seconds) {
        var span = Duration.ofSeconds((long) Math.max(seconds, 0));
        if (span.toDays() > 0) {
            return two(span.toDays(), "d", span.toHoursPart(), "h");
        }
        if (span.toHours() > 0) {
            return two(span.toHours(), "h", span.toMinutesPart(), "min");
        }
        return span.toMinutes() > 0 ? two(span.toMinutes(), "min", span.toSecondsPart(), "s") : span.toSeconds() + " s";
    }

    /** A short time, as in {@code 0.4 ms} and {@code 1.5 s}. */
    public static String millis(double millis) {
        return millis >= 999.5 ? digits(millis / 1000) + " s" : brief(millis) + " ms";
    }

    public static String time(Instant instant) {
        return TIME.format(instant);
    }

    public static String time(long millis) {
        return time(Instant.ofEpochMilli(millis));
    }

    public static String clock(long millis) {
        return CLOCK.format(Instant.ofEpochMilli(millis));
    }

    /** A constant as words, such as {@code Dead letter}. */
    public static String words(Enum<?> constant) {
        String name = constant.name();
        return (name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT).replace('_', ' ')).replace("Xml", "XML");
    }

    /** Such as {@code 5 per second}. */
    public static String rate(Rate rate) {
        return count(rate.calls()) + " per " + rate.period().name().toLowerCase(Locale.ROOT);
    }

    /** A kind of definition in the plural. */
    public static String kinds(ObjectKind kind) {
        return (words(kind) + "s").replace("tys", "ties");
    }

    /** A message type, with the broker's own by their last word. */
    public static String type(String name) {
        return SYSTEM_TYPE.matcher(name).replaceFirst("");
    }

    /** Classes without their packages. */
    public static String classes(List<String> names) {
        return names.stream()
                .map(name -> name.substring(name.lastIndexOf('.') + 1))
                .collect(Collectors.joining(", "));
    }

    /** Enough of an id to tell it from its neighbours. */
    public static String id(UUID id) {
        return id.toString().substring(0, 8);
    }

    /** The start of a text that is too long. */
    public static String cut(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
    }

    /** The end of a name that is too long, since names tend to begin alike. */
    public static String tail(String name, int most) {
        return name.codePointCount(0, name.length()) <= most
                ? name
                : "…" + name.substring(name.offsetByCodePoints(name.length(), 1 - most));
    }

    private static String two(long large, String largeUnit, int small, String smallUnit) {
        return large + " " + largeUnit + (small == 0 ? "" : " " + small + " " + smallUnit);
    }

    private static String digits(double number) {
        return BigDecimal.valueOf(number)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** One line that tells a failure from the others. */
    public static String label(FailedMessage failure) {
        return type(failure.message().type()) + " in " + failure.queue() + ", dialog " + id(failure.conversationId())
                + ": " + cut(failure.reason(), 80);
    }
}
