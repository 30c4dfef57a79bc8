package io.parley.engine.store.catalog;

import io.parley.engine.model.definition.Cron;
import io.parley.engine.model.definition.Schedule;
import java.time.ZoneId;
import java.util.List;

/** The table of schedules. */
final class ScheduleTables {
    static final List<DefinitionTable<?, ?>> ALL = List.of(DefinitionTable.flat(
            Schedule.class,
            "def_schedule",
            "name, cron, time_zone, from_service, to_service, contract_name, type_name, body_text, missed, status",
            schedule -> DefinitionTable.Values.of(
                    schedule.name(),
                    schedule.cron().expression(),
                    schedule.cron().zone().getId(),
                    schedule.sends().fromService(),
                    schedule.sends().toService(),
                    schedule.sends().contract(),
                    schedule.sends().type(),
                    schedule.sends().body(),
                    schedule.missed(),
                    schedule.status()),
            row -> new Schedule(
                    row.text(),
                    new Cron(row.text(), ZoneId.of(row.text())),
                    new Schedule.Sends(row.text(), row.text(), row.text(), row.text(), row.textOrNull()),
                    row.constant(Schedule.Missed.class),
                    row.constant(Schedule.Status.class))));

    private ScheduleTables() {}
}
