package io.parley.engine.store.browse;

import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.failures.FailureTable;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Outlines the messages of one queue and priority in the order of their index, without locking or waiting. */
public record QueueIndex(Sql sql, int queueId, int priority) {
    /** The due times that many messages share, so that the index has those in the order of arrival. */
    public static final List<Long> UNTIMED = List.of(0L, StoredMessage.NEVER);

    /** What {@link Outline} reads of {@code message m}. A parked message has no lease, which saves the look-up. */
    static final String OUTLINE =
            "SELECT m.handle, m.place, m.arrival, m.due, m.enqueued_at, m.type_name, m.not_before,"
                    + " m.attempts, m.held_until, m.has_failure, CASE WHEN m.has_failure = true AND m.held_until < "
                    + StoredMessage.Attempts.UNTIL_RELEASED
                    + " THEN (SELECT f.unfinished FROM parley.failure f /*by key*/ WHERE f.handle = m.handle AND f.place = m.place) END ";

    private static final String FROM =
            "FROM parley.message m /*index=message_by_queue*/ WHERE m.queue_id = ? AND m.priority = ? AND ";
    private static final String IN_ORDER = " ORDER BY m.queue_id, m.priority, m.due, m.arrival FETCH FIRST ? ROWS ONLY";
    private static final String SAME_DUE = OUTLINE + FROM + "m.due = ? AND m.arrival > ?";
    private static final String TIMED_AFTER = "m.due > ? AND m.due < " + StoredMessage.NEVER;

    /** A message without its content. Derby cannot sort a BLOB, and no database should move every body. */
    public record Outline(
            UUID handle,
            long place,
            long arrival,
            long due,
            long enqueuedAt,
            String type,
            long notBefore,
            StoredMessage.Attempts attempts,
            boolean leased) {
        static Outline read(Row row) {
            return new Outline(
                    row.uuid(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.text(),
                    row.number(),
                    new StoredMessage.Attempts(row.integer(), row.number(), row.flag()),
                    FailureTable.Call.LEASED.name().equals(row.textOrNull()));
        }

        /** As {@link QueueContents#HAS_ARRIVED}. */
        public boolean hasArrived(long now) {
            return (place >= 0 || notBefore <= now) && !QueueContents.UNSEEN_TYPES.contains(type);
        }
    }

    /** The first messages that have arrived with one of the {@link #UNTIMED} due times, after an arrival order. */
    public List<Outline> untimed(long due, long now, long after, int max) {
        String query = SAME_DUE + " AND " + QueueContents.HAS_ARRIVED + IN_ORDER;
        return sql.query(query, Outline::read, queueId, priority, due, after, now, max);
    }

    /**
     * The next of the others, the soonest first. It has those too that have yet to arrive, since there may be no end of
     * timers to pass over. Derby starts a scan only from equal columns and one bound, hence the two statements.
     */
    public List<Outline> timed(@Nullable Outline last, int max) {
        List<Outline> found = new ArrayList<>();
        if (last != null) {
            found.addAll(sql.query(SAME_DUE + IN_ORDER, Outline::read, queueId, priority, last.due, last.arrival, max));
        }
        if (found.size() < max) {
            String query = OUTLINE + FROM + TIMED_AFTER + IN_ORDER;
            found.addAll(sql.query(
                    query, Outline::read, queueId, priority, last == null ? 0 : last.due, max - found.size()));
        }
        return found;
    }

    /** The first that have arrived of those others, after an arrival order. It sorts them all. */
    List<Outline> oldestTimed(long now, long after, int max) {
        String query = OUTLINE + FROM + TIMED_AFTER + " AND " + QueueContents.HAS_ARRIVED
                + " AND m.arrival > ? ORDER BY m.arrival FETCH FIRST ? ROWS ONLY";
        return sql.query(query, Outline::read, queueId, priority, 0, now, after, max);
    }

    /** The depths of the messages that were due at once, which it does not read, and of the rest; none that is empty. */
    List<QueueSurvey.Depth> depths(long now) {
        List<QueueSurvey.Depth> depths = new ArrayList<>();
        for (Outline first : untimed(0, now, 0, 1)) {
            long count = sql.first("SELECT COUNT(*) " + FROM + "m.due = 0", Row::number, queueId, priority)
                    .orElse(0L);
            depths.add(new QueueSurvey.Depth(count, first.enqueuedAt));
        }
        sql.first(
                        "SELECT COUNT(*), MIN(m.enqueued_at) " + FROM + "m.due > 0 AND " + QueueContents.HAS_ARRIVED,
                        row -> new QueueSurvey.Depth(row.number(), row.number()),
                        queueId,
                        priority,
                        now)
                .filter(rest -> rest.messages() > 0)
                .ifPresent(depths::add);
        return depths;
    }
}
