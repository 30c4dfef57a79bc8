package io.parley.engine.admin;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.change.Definitions;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.patterns.Schedules;
import java.util.function.UnaryOperator;

/** Turns schedules off and on. */
record ScheduleControl(Dialogs dialogs) {
    void pause(String name) {
        change(name, Schedule::paused);
    }

    void resume(String name) {
        change(name, Schedule::turnedOn);
    }

    private void change(String name, UnaryOperator<Schedule> change) {
        new Definitions(dialogs).change(catalog -> catalog.with(change.apply(Schedules.named(catalog, name))));
    }
}
