package io.parley.engine.model.definition;

import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.field.CronField;
import com.cronutils.model.field.CronFieldName;
import com.cronutils.model.field.constraint.FieldConstraints;
import com.cronutils.model.field.expression.And;
import com.cronutils.model.field.expression.FieldExpression;
import com.cronutils.model.time.generator.FieldValueGeneratorFactory;
import com.cronutils.parser.CronParser;
import io.parley.BrokerException;
import io.parley.engine.model.StoredMessage;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The times of a cron expression in a time zone.
 *
 * <p>When the clocks change, an expression for every hour goes by the time that really passes. Any other fires once for
 * each of its local times: at the first occurrence of one that is repeated, and as much later as the clocks have
 * jumped for one that is skipped.
 */
public final class Cron {
    public static final int MAX_LENGTH = 1000;

    /** The longest way to the next 29 February. */
    private static final int MOST_YEARS = 9;

    private static final int HOURS = 24;

    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.defineCron()
            .withSeconds()
            .withStrictRange()
            .and()
            .withMinutes()
            .withStrictRange()
            .and()
            .withHours()
            .withStrictRange()
            .and()
            .withDayOfMonth()
            .withStrictRange()
            .and()
            .withMonth()
            .withStrictRange()
            .and()
            .withDayOfWeek()
            .withValidRange(0, 7)
            .withMondayDoWValue(1)
            .withStrictRange()
            .and()
            .instance());

    private final String expression;
    private final ZoneId zone;
    private final BitSet seconds;
    private final BitSet minutes;
    private final BitSet hours;
    private final BitSet days;
    private final BitSet months;
    private final BitSet weekdays;
    /** As in Unix, where a day of the month and a day of the week are both given, either will do. */
    private final boolean eitherDay;

    /** Throws {@link BrokerException} unless it has five fields, or six with the seconds first, and any time at all. */
    public Cron(String expression, ZoneId zone) {
        this.expression = expression;
        this.zone = zone;
        List<String> fields = new ArrayList<>(
                List.of(expression.strip().toUpperCase(Locale.ROOT).split("\\s+")));
        if (fields.size() == 5) {
            fields.add(0, "0");
        }
        if (fields.size() != 6) {
            throw wrong("it needs five fields: minute, hour, day of the month, month and day of the week");
        }
        try {
            // The library takes Sunday for 7, which can only end a range.
            var parsed = PARSER.parse(String.join(" ", fields).replace("SUN-", "0-"));
            seconds = values(parsed.retrieve(CronFieldName.SECOND));
            minutes = values(parsed.retrieve(CronFieldName.MINUTE));
            hours = values(parsed.retrieve(CronFieldName.HOUR));
            days = values(parsed.retrieve(CronFieldName.DAY_OF_MONTH));
            months = values(parsed.retrieve(CronFieldName.MONTH));
            weekdays = values(parsed.retrieve(CronFieldName.DAY_OF_WEEK));
        } catch (RuntimeException e) {
            throw wrong(String.valueOf(e.getMessage()));
        }
        weekdays.set(DayOfWeek.SUNDAY.getValue(), weekdays.get(0) || weekdays.get(DayOfWeek.SUNDAY.getValue()));
        eitherDay = !fields.get(3).startsWith("*") && !fields.get(5).startsWith("*");
        if (nextLocal(LocalDate.EPOCH.atStartOfDay()).isEmpty()) {
            throw wrong("there is no such date");
        }
    }

    public String expression() {
        return expression;
    }

    public ZoneId zone() {
        return zone;
    }

    /** The first of its times that is later than this one, or {@link StoredMessage#NEVER}. */
    public long after(long time) {
        Instant after = Instant.ofEpochMilli(time);
        return (hours.cardinality() == HOURS ? byElapsedTime(after) : byLocalTime(after))
                .map(Instant::toEpochMilli)
                .orElse(StoredMessage.NEVER);
    }

    /** The last of its times up to {@code now}, given one that is no later. */
    public long lastUntil(long now, long known) {
        long span = 1000;
        while (now - span > known && after(now - span) > now) {
            span *= 2;
        }
        long last = known;
        for (long next = after(Math.max(known, now - span)); next <= now; next = after(next)) {
            last = next;
        }
        return last;
    }

    private Optional<Instant> byElapsedTime(Instant after) {
        ZoneOffset offset = zone.getRules().getOffset(after.plusSeconds(1));
        ZoneOffsetTransition change = zone.getRules().nextTransition(after.plusSeconds(1));
        return nextLocal(LocalDateTime.ofInstant(after, offset))
                .map(local -> local.toInstant(offset))
                .flatMap(next -> change == null || next.isBefore(change.getInstant())
                        ? Optional.of(next)
                        : byElapsedTime(change.getInstant().minusSeconds(1)));
    }

    private Optional<Instant> byLocalTime(Instant after) {
        LocalDateTime from = LocalDateTime.ofInstant(after, zone);
        ZoneOffsetTransition last = zone.getRules().previousTransition(after.plusMillis(1));
        if (last != null && last.isGap() && after.isBefore(last.getInstant().plus(last.getDuration()))) {
            // Some of the times that were skipped are still to come.
            from = from.minus(last.getDuration());
        }
        Instant first = null;
        for (var local = nextLocal(from); local.isPresent(); local = nextLocal(local.get())) {
            ZonedDateTime time = local.get().atZone(zone);
            if (time.toInstant().isAfter(after)) {
                first = first == null || time.toInstant().isBefore(first) ? time.toInstant() : first;
                if (time.toLocalDateTime().equals(local.get())) {
                    break;
                }
            }
        }
        return Optional.ofNullable(first);
    }

    private Optional<LocalDateTime> nextLocal(LocalDateTime after) {
        LocalDateTime time = after.withNano(0).plusSeconds(1);
        while (time.getYear() <= after.getYear() + MOST_YEARS) {
            if (!includes(time.toLocalDate())) {
                time = time.truncatedTo(ChronoUnit.DAYS).plusDays(1);
            } else if (!hours.get(time.getHour())) {
                time = time.truncatedTo(ChronoUnit.HOURS).plusHours(1);
            } else if (!minutes.get(time.getMinute())) {
                time = time.truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
            } else if (!seconds.get(time.getSecond())) {
                time = time.plusSeconds(1);
            } else {
                return Optional.of(time);
            }
        }
        return Optional.empty();
    }

    private boolean includes(LocalDate date) {
        boolean day = days.get(date.getDayOfMonth());
        boolean weekday = weekdays.get(date.getDayOfWeek().getValue());
        return months.get(date.getMonthValue()) && (eitherDay ? day || weekday : day && weekday);
    }

    // A list is taken apart here, because the library's generator for lists is its one class that needs SLF4J.
    private static BitSet values(CronField field) {
        var values = new BitSet();
        FieldConstraints range = field.getConstraints();
        for (FieldExpression part :
                field.getExpression() instanceof And list ? list.getExpressions() : List.of(field.getExpression())) {
            IntStream.rangeClosed(range.getStartRange(), range.getEndRange())
                    .filter(
                            FieldValueGeneratorFactory.forCronField(new CronField(field.getField(), part, range))
                                    ::isMatch)
                    .forEach(values::set);
        }
        return values;
    }

    private BrokerException wrong(String why) {
        return new BrokerException(
                "'" + expression + "' is no cron expression (" + why + "); write one such as '30 2 * * MON-FRI'.");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cron that && expression.equals(that.expression) && zone.equals(that.zone);
    }

    @Override
    public int hashCode() {
        return Objects.hash(expression, zone);
    }

    @Override
    public String toString() {
        return "'" + expression + "' in " + zone;
    }
}
