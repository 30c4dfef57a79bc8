package io.parley.engine.admin.watch;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.ScheduleTimes;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Schedule;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A schedule, and how far it has got.
 *
 * @param next the first time for which it has yet to send; null while it is off, or if it has no more
 * @param last the last of its times for which it has sent
 */
public record ScheduleFigures(
        String name,
        Schedule.Status status,
        String cron,
        String timeZone,
        String fromService,
        String toService,
        String messageType,
        @Nullable Instant next,
        @Nullable Instant last) {
    static List<ScheduleFigures> all(Operation op) {
        Catalog catalog = op.catalog();
        Map<Integer, ScheduleTimes> times = op.storage().scheduleTimes().all();
        return catalog.all(ObjectKind.SCHEDULE, Schedule.class).stream()
                .sorted(Comparator.comparing(Schedule::name, String.CASE_INSENSITIVE_ORDER))
                .map(schedule -> of(schedule, times.getOrDefault(catalog.id(schedule.key()), ScheduleTimes.NONE)))
                .toList();
    }

    private static ScheduleFigures of(Schedule schedule, ScheduleTimes times) {
        return new ScheduleFigures(
                schedule.name(),
                schedule.status(),
                schedule.cron().expression(),
                schedule.cron().zone().getId(),
                schedule.sends().fromService(),
                schedule.sends().toService(),
                schedule.sends().type(),
                instant(times.next()),
                instant(times.last()));
    }

    private static @Nullable Instant instant(@Nullable Long time) {
        return time == null || time == StoredMessage.NEVER ? null : Instant.ofEpochMilli(time);
    }
}
