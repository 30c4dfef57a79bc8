package io.parley.engine.store;

import io.parley.engine.store.MessageRows.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** The depths of queues and their oldest messages, without locking or waiting, and quickly however many there are. */
public record QueueSurvey(Sql sql, MessageRows rows) {
    /** Up to this many stored messages, all are read. Above it, their index serves, in which a late one for a closed side counts too. */
    public static final int CROWD = 20_000;

    private static final String ARRIVED = """
            FROM /*in order*/
            parley.message m, parley.endpoint e /*key=endpoint_pk*/
            WHERE e.handle = m.handle AND e.group_id IS NOT NULL AND\s""" + QueueContents.HAS_ARRIVED;

    private static final String KEY =
            "SELECT m.handle, m.place, m.arrival, m.enqueued_at, m.type_name, m.not_before, m.attempts ";
    private static final String OF_LEVEL =
            "FROM parley.message m /*index=message_by_queue*/ WHERE m.queue_id = ? AND m.priority = ? AND ";
    private static final String UNTIMED = OF_LEVEL + "m.due = 0";
    private static final String TIMED = OF_LEVEL + "m.due > 0 AND " + QueueContents.HAS_ARRIVED;
    private static final String FIRST = " FETCH FIRST ? ROWS ONLY";

    /** What a queue holds. */
    public record Depth(long messages, long oldestEnqueuedAt) {
        public static final Depth EMPTY = new Depth(0, 0);

        Depth plus(Depth other) {
            return new Depth(messages + other.messages, Math.min(oldestEnqueuedAt, other.oldestEnqueuedAt));
        }
    }

    /** A message without its content. These are sorted: Derby cannot sort a BLOB, and no database should move every body. */
    public record Key(
            UUID handle, long place, long arrival, long enqueuedAt, String type, long notBefore, int attempts) {
        static Key read(Row row) {
            return new Key(
                    row.uuid(), row.number(), row.number(), row.number(), row.text(), row.number(), row.integer());
        }
    }

    /** The first messages of a queue whose arrival order is above {@code after}. */
    public List<QueueContents.Waiting> oldest(int queueId, long now, long after, int max) {
        var contents = new QueueContents(sql);
        return oldestKeys(queueId, now, after, max).stream()
                .flatMap(
                        key -> contents
                                .find(key.handle, key.place)
                                .map(found -> new QueueContents.Waiting(key.handle, found))
                                .stream())
                .toList();
    }

    /** The same without their content. */
    public List<Key> oldestKeys(int queueId, long now, long after, int max) {
        String byArrival = " AND m.arrival > ? ORDER BY m.arrival" + FIRST;
        List<Key> keys = new ArrayList<>();
        if (max < CROWD && isCrowded()) {
            for (Level level : rows.levels(now)) {
                if (level.queueId() == queueId) {
                    keys.addAll(firstUntimed(level, after, max));
                    keys.addAll(
                            sql.query(KEY + TIMED + byArrival, Key::read, queueId, level.priority(), now, after, max));
                }
            }
        } else {
            keys = sql.query(KEY + ARRIVED + " AND e.queue_id = ?" + byArrival, Key::read, now, queueId, after, max);
        }
        return keys.stream()
                .sorted(Comparator.comparingLong(Key::arrival))
                .limit(max)
                .toList();
    }

    /** By queue number, for the queues that hold anything. */
    public Map<Integer, Depth> depths(long now) {
        return isCrowded()
                ? depthsByIndex(now)
                : sql
                        .query(
                                "SELECT e.queue_id, COUNT(*), MIN(m.enqueued_at) " + ARRIVED + " GROUP BY e.queue_id",
                                row -> Map.entry(row.integer(), new Depth(row.number(), row.number())),
                                now)
                        .stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The same without reading the messages that were due at once. */
    public Map<Integer, Depth> depthsByIndex(long now) {
        Map<Integer, Depth> depths = new HashMap<>();
        for (Level level : rows.levels(now)) {
            int queueId = level.queueId();
            for (Key first : firstUntimed(level, 0, 1)) {
                long count = sql.first("SELECT COUNT(*) " + UNTIMED, Row::number, queueId, level.priority())
                        .orElse(0L);
                depths.merge(queueId, new Depth(count, first.enqueuedAt), Depth::plus);
            }
            sql.first(
                            "SELECT COUNT(*), MIN(m.enqueued_at) " + TIMED,
                            row -> new Depth(row.number(), row.number()),
                            queueId,
                            level.priority(),
                            now)
                    .filter(timed -> timed.messages > 0)
                    .ifPresent(timed -> depths.merge(queueId, timed, Depth::plus));
        }
        return depths;
    }

    /** How many messages are parked, by queue number. */
    public Map<Integer, Long> parked() {
        return sql
                .query(
                        "SELECT queue_id, COUNT(*) FROM parley.failure f /*index=failure_by_cause*/ WHERE state = 'PARKED' AND "
                                + FailureTable.NO_LEASE + " GROUP BY queue_id",
                        row -> Map.entry(row.integer(), row.number()))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private List<Key> firstUntimed(Level level, long after, int max) {
        String query = KEY + UNTIMED + " AND m.arrival > ? ORDER BY m.queue_id, m.priority, m.due, m.arrival" + FIRST;
        return sql.query(query, Key::read, level.queueId(), level.priority(), after, max);
    }

    private boolean isCrowded() {
        return sql.first("SELECT place FROM parley.message OFFSET " + CROWD + " ROWS FETCH FIRST ROW ONLY", Row::number)
                .isPresent();
    }
}
