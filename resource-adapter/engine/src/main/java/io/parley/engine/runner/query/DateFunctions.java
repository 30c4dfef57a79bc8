package io.parley.engine.runner.query;

import io.parley.BrokerException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Set;

/** DATEADD and DATEDIFF, for the units of fixed length. */
final class DateFunctions {
    static final Set<String> TAKE_A_UNIT = Set.of("DATEADD", "DATEDIFF");
    private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T23:59:59Z");

    private DateFunctions() {}

    static Instant add(String unit, long count, Instant date) {
        ChronoUnit step = unit(unit);
        if (count < step.between(date, FIRST) || count > step.between(date, LAST)) {
            throw new BrokerException(517, "DATEADD gives a date outside the years 1 to 9999.");
        }
        return date.plus(count, step);
    }

    static long between(String unit, Instant from, Instant to) {
        ChronoUnit step = unit(unit);
        return step.between(from.truncatedTo(step), to.truncatedTo(step));
    }

    private static ChronoUnit unit(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "millisecond", "ms" -> ChronoUnit.MILLIS;
            case "second", "ss", "s" -> ChronoUnit.SECONDS;
            case "minute", "mi", "n" -> ChronoUnit.MINUTES;
            case "hour", "hh" -> ChronoUnit.HOURS;
            case "day", "dd", "d" -> ChronoUnit.DAYS;
            default ->
                throw new UncatchableException(155, "Parley counts dates in DAY, HOUR, MINUTE, SECOND or MILLISECOND.");
        };
    }
}
