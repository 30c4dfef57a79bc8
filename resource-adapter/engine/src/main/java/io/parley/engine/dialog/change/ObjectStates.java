package io.parley.engine.dialog.change;

import io.parley.BrokerException;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Schedule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps in step with a change of definitions what is stored beside them: the times of schedules, the calls of queues. */
final class ObjectStates {
    private ObjectStates() {}

    /** Throws if a schedule's body would be refused each time that it is sent. */
    static void check(Operation op, List<Catalog.Change> changes, Catalog changed) {
        for (Catalog.Change change : changes) {
            if (change.after() instanceof Schedule schedule && !hasSameMessage(change.before(), schedule)) {
                changed.messageType(schedule.sends().type())
                        .flatMap(type -> op.dialogs()
                                .validator()
                                .check(type, changed, schedule.sends().asBody()))
                        .ifPresent(error -> {
                            throw new BrokerException(
                                    -error.code(),
                                    "The schedule '" + schedule.name() + "' cannot send its body. "
                                            + error.description());
                        });
            }
        }
    }

    static void follow(Operation op, List<Catalog.Change> changes) {
        for (Catalog.Change change : changes) {
            if (change.before() instanceof Schedule || change.after() instanceof Schedule) {
                followSchedule(op, change.id(), (Schedule) change.before(), (Schedule) change.after());
            } else if (hasRate(change.before()) && !hasRate(change.after())) {
                op.storage().callLogs().delete(change.id());
            }
        }
    }

    /** A schedule that is new, turned on or given other times starts from now. */
    private static void followSchedule(Operation op, int id, @Nullable Schedule before, @Nullable Schedule after) {
        var times = op.storage().scheduleTimes();
        times.lock();
        if (after == null) {
            times.delete(id);
            return;
        }
        if (before == null) {
            times.insert(id);
        }
        if (before == null || before.isOn() != after.isOn() || !before.cron().equals(after.cron())) {
            // By the present time, since the schedule may have fired while this waited for the lock.
            long now = op.dialogs().store().clock().millis();
            times.setNext(id, after.isOn() ? after.cron().after(now) : null);
        }
    }

    private static boolean hasSameMessage(@Nullable Definition before, Schedule after) {
        return before instanceof Schedule schedule && schedule.sends().equals(after.sends());
    }

    private static boolean hasRate(@Nullable Definition definition) {
        return definition instanceof Queue queue && queue.maxRate().isPresent();
    }
}
