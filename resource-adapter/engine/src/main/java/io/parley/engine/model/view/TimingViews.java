package io.parley.engine.model.view;

import static io.parley.engine.model.view.Terms.body;
import static io.parley.engine.model.view.Terms.dueTime;
import static io.parley.engine.model.view.Terms.in;
import static io.parley.engine.model.view.Terms.objectId;
import static io.parley.engine.model.view.Terms.stored;
import static io.parley.engine.model.view.Terms.time;

import io.parley.Body;
import io.parley.engine.model.Payload;
import io.parley.engine.model.ScheduleTimes;
import io.parley.engine.model.ScheduledMessage;
import io.parley.engine.model.definition.Schedule;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The views of schedules, and of the named messages that wait for their time. */
public final class TimingViews {
    public record Timetable(Schedule schedule, ScheduleTimes times) {}

    public record Named(ScheduledMessage message, Body body) {}

    public static final ViewDefinition<Timetable> SCHEDULES = ViewDefinition.<Timetable>view("schedules")
            .column("name", row -> row.schedule.name())
            .column("schedule_id", objectId("id", row -> row.schedule.key()))
            .column("cron", row -> row.schedule.cron().expression())
            .column("time_zone", row -> row.schedule.cron().zone().getId())
            .exactName("from_service_name", sends("from_service", Schedule.Sends::fromService))
            .exactName("to_service_name", sends("to_service", Schedule.Sends::toService))
            .exactName("service_contract_name", sends("contract_name", Schedule.Sends::contract))
            .exactName("message_type_name", sends("type_name", Schedule.Sends::type))
            .column("missed", row -> row.schedule.missed().name())
            .column("is_enabled", in(stored("status", row -> row.schedule.status()), Schedule.Status.ON))
            .column("next_time", time(stored("next_due", row -> row.times.next())))
            .column("last_time", time(stored("last_due", row -> row.times.last())));

    public static final ViewDefinition<Named> SCHEDULED_MESSAGES = ViewDefinition.<Named>view("scheduled_messages")
            .column("id", row -> row.message.id())
            .exactName("name", stored("name", row -> row.message.name()))
            .exactName("from_service_name", stored("from_service", row -> row.message.fromService()))
            .exactName("to_service_name", stored("to_service", row -> row.message.toService()))
            .exactName("service_contract_name", stored("contract_name", row -> row.message.contract()))
            .exactName("message_type_name", payload("type_name", Payload::type))
            .exactName("message_key", payload("message_key", Payload::key))
            .column("headers", payload("headers", Payload::headers))
            .column("message_body", body(Named::body))
            .column("body_length", row -> row.body.length())
            .column("due_time", dueTime(row -> row.message.envelope().payload().dueTime()));

    static final List<ViewDefinition<?>> ALL = List.of(SCHEDULES, SCHEDULED_MESSAGES);

    private TimingViews() {}

    private static Term<Timetable> sends(String column, Function<Schedule.Sends, Object> reader) {
        return stored(column, row -> reader.apply(row.schedule.sends()));
    }

    private static Term<Named> payload(String column, Function<Payload, @Nullable Object> reader) {
        return stored(column, row -> reader.apply(row.message.envelope().payload()));
    }
}
