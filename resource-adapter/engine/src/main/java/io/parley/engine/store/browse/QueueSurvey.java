package io.parley.engine.store.browse;

import io.parley.engine.store.browse.QueueIndex.Outline;
import io.parley.engine.store.failures.FailureTable;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.messages.MessageRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The depths of queues and their oldest messages, without locking or waiting, and quickly however many there are. */
public record QueueSurvey(Sql sql, MessageRows rows) {
    /** Up to this many stored messages, all are read. Above it, their index serves, in which a late one for a closed side counts too. */
    public static final int CROWD = 20_000;

    private static final String ARRIVED = """
            FROM /*in order*/
            parley.message m, parley.side e /*key=side_pk*/
            WHERE e.handle = m.handle AND e.group_id IS NOT NULL AND\s""" + QueueContents.HAS_ARRIVED;

    /** What a queue holds. */
    public record Depth(long messages, long oldestEnqueuedAt) {
        public static final Depth EMPTY = new Depth(0, 0);

        Depth plus(Depth other) {
            return new Depth(messages + other.messages, Math.min(oldestEnqueuedAt, other.oldestEnqueuedAt));
        }
    }

    /** The first messages of a queue whose arrival order is above {@code after}. */
    public List<QueueContents.Waiting> oldest(int queueId, long now, long after, int max) {
        var contents = new QueueContents(sql);
        return outlines(queueId, now, after, max).stream()
                .flatMap(
                        key -> contents
                                .find(key.handle(), key.place())
                                .map(found -> new QueueContents.Waiting(key.handle(), found))
                                .stream())
                .toList();
    }

    /** The index of a queue, for each priority that is in use. */
    public List<QueueIndex> indexes(int queueId, long now) {
        return indexes(now).filter(index -> index.queueId() == queueId).toList();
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
        return indexes(now)
                .flatMap(index -> index.depths(now).stream().map(depth -> Map.entry(index.queueId(), depth)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Depth::plus));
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

    private List<Outline> outlines(int queueId, long now, long after, int max) {
        if (max >= CROWD || !isCrowded()) {
            String query = QueueIndex.OUTLINE + ARRIVED
                    + " AND e.queue_id = ? AND m.arrival > ? ORDER BY m.arrival FETCH FIRST ? ROWS ONLY";
            return sql.query(query, Outline::read, now, queueId, after, max);
        }
        List<Outline> found = new ArrayList<>();
        for (QueueIndex index : indexes(queueId, now)) {
            QueueIndex.UNTIMED.forEach(due -> found.addAll(index.untimed(due, now, after, max)));
            found.addAll(index.oldestTimed(now, after, max));
        }
        return found.stream()
                .sorted(Comparator.comparingLong(Outline::arrival))
                .limit(max)
                .toList();
    }

    private Stream<QueueIndex> indexes(long now) {
        return rows.levels(now).stream().map(level -> new QueueIndex(sql, level.queueId(), level.priority()));
    }

    private boolean isCrowded() {
        return sql.first("SELECT place FROM parley.message OFFSET " + CROWD + " ROWS FETCH FIRST ROW ONLY", Row::number)
                .isPresent();
    }
}
