package io.parley.engine.store.timing;

import io.parley.engine.model.ScheduleTimes;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.sides.Locks;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How far each schedule has got. Whoever writes it must hold its lock. */
public record ScheduleTimesTable(Sql sql, Locks locks) {
    private static final String LOCK = "schedules";

    public void lock() {
        locks.lock(LOCK);
    }

    public boolean tryLock() {
        return locks.tryLock(LOCK);
    }

    /** By the schedules' numbers. */
    public Map<Integer, ScheduleTimes> all() {
        return sql
                .query(
                        "SELECT id, next_due, last_due FROM parley.schedule_times",
                        row -> Map.entry(row.integer(), new ScheduleTimes(row.numberOrNull(), row.numberOrNull())))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public void insert(int id) {
        sql.insert("parley.schedule_times", "id", id);
    }

    public void setNext(int id, @Nullable Long next) {
        sql.write("UPDATE parley.schedule_times SET next_due = ? WHERE id = ?", next, id);
    }

    public void setSent(int id, long last, long next) {
        sql.write("UPDATE parley.schedule_times SET last_due = ?, next_due = ? WHERE id = ?", last, next, id);
    }

    public void delete(int id) {
        sql.write("DELETE FROM parley.schedule_times WHERE id = ?", id);
    }
}
