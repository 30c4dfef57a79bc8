package io.parley.engine.script.ddl;

import io.parley.BrokerException;
import io.parley.MessageTypes;
import io.parley.engine.model.Limits;
import io.parley.engine.model.NearMisses;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Cron;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.script.grammar.TSqlParser.CronContext;
import io.parley.engine.script.grammar.TSqlParser.ScheduleChangeContext;
import io.parley.engine.script.grammar.TSqlParser.ScheduleContext;
import io.parley.engine.script.grammar.TSqlParser.ScheduleOptionContext;
import io.parley.engine.script.grammar.TSqlParser.StringContext;
import io.parley.engine.script.parse.ClauseReader;
import io.parley.engine.script.statement.Ddl;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Reads the DDL of schedules. */
final class ScheduleDdl {
    private static final ZoneId UTC = ZoneId.of("UTC");

    private ScheduleDdl() {}

    static Schedule create(ScheduleContext schedule) {
        var sends = new Schedule.Sends(
                ClauseReader.name(schedule.from),
                ClauseReader.remoteService(schedule.to),
                schedule.contractName == null
                        ? BuiltIns.DEFAULT_CONTRACT
                        : ClauseReader.reference(schedule.contractName),
                schedule.type == null ? MessageTypes.DEFAULT : ClauseReader.reference(schedule.type),
                schedule.body == null
                        ? null
                        : ClauseReader.text(schedule.body, "A schedule's body", Schedule.MAX_BODY, 103));
        var plain = new Schedule(
                ClauseReader.name(schedule.name(0)),
                cron(schedule.cron()),
                sends,
                Schedule.Missed.ONCE,
                Schedule.Status.ON);
        return edit(schedule.scheduleOption()).apply(plain);
    }

    static Ddl alter(ScheduleChangeContext change) {
        if (change.cron() == null && change.scheduleOption().isEmpty()) {
            throw ClauseReader.error(
                    change, 102, "ALTER SCHEDULE changes nothing; add CRON, or WITH STATUS = OFF or the like.");
        }
        Cron cron = change.cron() == null ? null : cron(change.cron());
        boolean keepsZone = change.cron() == null || change.cron().zone == null;
        UnaryOperator<Schedule> edit = edit(change.scheduleOption());
        return Ddl.Alter.of(ClauseReader.name(ObjectKind.SCHEDULE, change.name()), Schedule.class, (old, around) -> {
            Cron times = cron == null
                    ? old.cron()
                    : keepsZone ? new Cron(cron.expression(), old.cron().zone()) : cron;
            return edit.apply(new Schedule(old.name(), times, old.sends(), old.missed(), old.status()));
        });
    }

    private static UnaryOperator<Schedule> edit(List<ScheduleOptionContext> list) {
        Map<String, ScheduleOptionContext> options = ClauseReader.options(list);
        Schedule.Missed missed = ClauseReader.option(
                options, "MISSED", option -> ClauseReader.constant(Schedule.Missed.class, option.missed));
        Boolean on = ClauseReader.option(options, "STATUS", option -> ClauseReader.on(option.onOff()));
        return old -> new Schedule(
                old.name(),
                old.cron(),
                old.sends(),
                Objects.requireNonNullElse(missed, old.missed()),
                on == null || on == old.isOn() ? old.status() : Schedule.Status.declared(on));
    }

    private static Cron cron(CronContext cron) {
        String expression = ClauseReader.text(cron.fields, "A cron expression", Cron.MAX_LENGTH, 103);
        ZoneId zone = cron.zone == null ? UTC : zone(cron.zone);
        try {
            return new Cron(expression, zone);
        } catch (BrokerException e) {
            throw ClauseReader.error(cron.fields, 0, String.valueOf(e.getMessage()));
        }
    }

    private static ZoneId zone(StringContext name) {
        String id = ClauseReader.text(name, "A time zone", Limits.NAME, 103);
        try {
            return ZoneId.of(id);
        } catch (DateTimeException e) {
            throw ClauseReader.error(
                    name,
                    0,
                    "There is no time zone '" + id + "'." + NearMisses.hint(id, ZoneId.getAvailableZoneIds())
                            + " Name one as in 'Europe/Berlin'.");
        }
    }
}
