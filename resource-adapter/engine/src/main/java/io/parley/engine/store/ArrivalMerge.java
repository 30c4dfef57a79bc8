package io.parley.engine.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.UUID;

/** Merges the messages of some sides into the order of arrival, and reads little more of each than it gives. */
final class ArrivalMerge {
    /** A message's key, and when it came. */
    record Key(UUID handle, long place, long arrival, long enqueuedAt) {}

    /** With a page of 0, more of its side has been read already, or there is no more. */
    private record Entry(Key key, int nextPage) {}

    private static final String SELECT =
            "SELECT m.handle, m.place, m.arrival, m.enqueued_at FROM parley.message m --DERBY-PROPERTIES constraint=MESSAGE_PK\n"
                    + "WHERE m.handle = ? AND m.place >= ? AND m.arrival > ? AND " + QueueContents.HAS_ARRIVED
                    + " ORDER BY m.handle, m.place FETCH FIRST ? ROWS ONLY";
    private static final int FIRST_PAGE = 2;

    private final Sql sql;
    private final long now;
    private final long after;
    private final PriorityQueue<Entry> heads =
            new PriorityQueue<>(Comparator.comparingLong(entry -> entry.key.arrival));

    ArrivalMerge(Sql sql, long now, long after) {
        this.sql = sql;
        this.now = now;
        this.after = after;
    }

    static Key key(Row row) {
        return new Key(row.uuid(), row.number(), row.number(), row.number());
    }

    List<Key> first(Collection<UUID> sides, int max) {
        sides.forEach(handle -> read(handle, Long.MIN_VALUE, FIRST_PAGE));
        List<Key> keys = new ArrayList<>();
        while (keys.size() < max && !heads.isEmpty()) {
            Entry next = heads.remove();
            keys.add(next.key);
            if (next.nextPage > 0) {
                read(next.key.handle, next.key.place + 1, next.nextPage);
            }
        }
        return keys;
    }

    private void read(UUID handle, long from, int size) {
        List<Key> page = sql.query(SELECT, ArrivalMerge::key, handle, from, after, now, size);
        // Out-of-band messages have the lowest places, and say nothing about when the others came.
        boolean readOn = page.size() == size && page.get(size - 1).place < 0;
        for (int i = 0; i < page.size(); i++) {
            heads.add(new Entry(page.get(i), i == size - 1 && !readOn ? size * 2 : 0));
        }
        if (readOn) {
            read(handle, page.get(size - 1).place + 1, size);
        }
    }
}
