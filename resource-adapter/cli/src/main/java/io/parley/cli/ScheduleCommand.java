package io.parley.cli;

import io.parley.cli.access.Operations;
import io.parley.cli.output.ResultBuilder;
import io.parley.engine.admin.watch.ScheduleFigures;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "schedule", description = "Lists the schedules, or pauses, resumes or fires one.")
final class ScheduleCommand extends OperatorCommand {
    enum Action {
        LIST,
        PAUSE,
        RESUME,
        FIRE
    }

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            description = "list (the default), pause, resume or fire.")
    Action action = Action.LIST;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "SCHEDULE",
            description = "The schedule to pause, resume or fire.")
    String schedule = "";

    @Override
    void check() {
        if (schedule.isEmpty() != onlyLooks()) {
            throw wrongUsage("Name a schedule after pause, resume or fire, and none after list.");
        }
    }

    @Override
    int run(Operations broker) {
        return switch (action) {
            case LIST -> list(broker.schedules());
            case PAUSE -> change(broker::pauseSchedule, "is off", "paused");
            case RESUME -> change(broker::resumeSchedule, "is on", "resumed");
            case FIRE -> change(broker::fire, "has sent its message", "fired");
        };
    }

    @Override
    boolean onlyLooks() {
        return action == Action.LIST;
    }

    private int change(Consumer<String> change, String outcome, String column) {
        change.accept(schedule);
        return done("Schedule " + schedule + " " + outcome + ".", column, schedule);
    }

    private int list(List<ScheduleFigures> schedules) {
        print(new ResultBuilder<>(schedules)
                .column("schedule", ScheduleFigures::name)
                .column("status", it -> it.status().name())
                .column("cron", ScheduleFigures::cron)
                .column("time_zone", ScheduleFigures::timeZone)
                .column("from_service", ScheduleFigures::fromService)
                .column("to_service", ScheduleFigures::toService)
                .column("message_type", ScheduleFigures::messageType)
                .column("last_time", ScheduleFigures::last)
                .column("next_time", ScheduleFigures::next)
                .build());
        return 0;
    }
}
