package io.parley.engine.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The depths of queues and their oldest messages, without locking or waiting, and quickly however many there are. */
public record QueueSurvey(Sql sql, Crowds crowds) {
    /** Up to this many stored messages, all are read. Above it, {@link Crowds} is asked. */
    public static final int CROWD = 20_000;

    private static final String ARRIVED = """
            FROM --DERBY-PROPERTIES joinOrder=FIXED
            parley.message m, parley.endpoint e --DERBY-PROPERTIES constraint=ENDPOINT_PK, joinStrategy=NESTEDLOOP
            WHERE e.handle = m.handle AND e.group_id IS NOT NULL AND\s""" + QueueContents.HAS_ARRIVED;

    /** What a queue holds. */
    public record Depth(long messages, long oldestEnqueuedAt) {
        public static final Depth EMPTY = new Depth(0, 0);
    }

    /** The first messages of a queue whose arrival order is above {@code afterArrival}. */
    public List<QueueContents.Waiting> oldest(int queueId, long now, long afterArrival, int max) {
        // Keys are sorted, not rows: Derby cannot sort a BLOB, and neither database should move every body.
        List<ArrivalMerge.Key> keys = max < CROWD && isCrowded()
                ? merged(queueId, now, afterArrival, max)
                : sql.query(
                        "SELECT m.handle, m.place, m.arrival, m.enqueued_at " + ARRIVED
                                + " AND e.queue_id = ? AND m.arrival > ? ORDER BY m.arrival FETCH FIRST ? ROWS ONLY",
                        ArrivalMerge::key,
                        now,
                        queueId,
                        afterArrival,
                        max);
        var contents = new QueueContents(sql);
        return keys.stream()
                .flatMap(
                        key -> contents
                                .find(key.handle(), key.place())
                                .map(found -> new QueueContents.Waiting(key.handle(), found))
                                .stream())
                .toList();
    }

    /** By queue number, for the queues that hold anything. */
    public Map<Integer, Depth> depths(long now) {
        Map<Integer, Depth> depths = new HashMap<>();
        if (isCrowded()) {
            crowds.depths(sql)
                    .forEach((queueId, count) -> depths.put(
                            queueId,
                            new Depth(
                                    count,
                                    merged(queueId, now, 0, 1).stream()
                                            .mapToLong(ArrivalMerge.Key::enqueuedAt)
                                            .min()
                                            .orElse(now))));
        } else {
            sql.query(
                            "SELECT e.queue_id, COUNT(*), MIN(m.enqueued_at) " + ARRIVED + " GROUP BY e.queue_id",
                            row -> Map.entry(row.integer(), new Depth(row.number(), row.number())),
                            now)
                    .forEach(queue -> depths.put(queue.getKey(), queue.getValue()));
        }
        return depths;
    }

    /** How many messages are parked, by queue number. */
    public Map<Integer, Long> parked() {
        return sql.query("""
                SELECT e.queue_id, COUNT(*) FROM --DERBY-PROPERTIES joinOrder=FIXED
                parley.failure f, parley.endpoint e --DERBY-PROPERTIES constraint=ENDPOINT_PK, joinStrategy=NESTEDLOOP
                WHERE e.handle = f.handle AND f.state = 'PARKED' GROUP BY e.queue_id""", row -> Map.entry(row.integer(), row.number())).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    // A few sides too many, since the first may be in the hands of a reader just now.
    private List<ArrivalMerge.Key> merged(int queueId, long now, long afterArrival, int max) {
        return new ArrivalMerge(sql, now, afterArrival)
                .first(crowds.longestWaiting(sql, queueId, afterArrival, max + 16), max);
    }

    private boolean isCrowded() {
        return sql.first("SELECT place FROM parley.message OFFSET " + CROWD + " ROWS FETCH FIRST ROW ONLY", Row::number)
                .isPresent();
    }
}
