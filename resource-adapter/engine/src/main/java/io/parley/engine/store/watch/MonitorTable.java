package io.parley.engine.store.watch;

import io.parley.engine.store.jdbc.Sql;
import java.util.Map;
import java.util.stream.Collectors;

/** When each queue last raised QUEUE_ACTIVATION. One transaction at a time may use it. */
public record MonitorTable(Sql sql) {
    /** The time of the notification, and the arrival order of the oldest message then, and of the next to come. */
    public record Notified(long at, long oldestArrival, long nextArrival) {}

    public Map<Integer, Notified> all() {
        return sql
                .query(
                        "SELECT queue_id, notified_at, oldest_arrival, next_arrival FROM parley.queue_monitor",
                        row -> Map.entry(row.integer(), new Notified(row.number(), row.number(), row.number())))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public void put(int queueId, Notified notified) {
        delete(queueId);
        sql.write(
                "INSERT INTO parley.queue_monitor (queue_id, notified_at, oldest_arrival, next_arrival) VALUES (?, ?, ?, ?)",
                queueId,
                notified.at,
                notified.oldestArrival,
                notified.nextArrival);
    }

    public void delete(int queueId) {
        sql.write("DELETE FROM parley.queue_monitor WHERE queue_id = ?", queueId);
    }
}
