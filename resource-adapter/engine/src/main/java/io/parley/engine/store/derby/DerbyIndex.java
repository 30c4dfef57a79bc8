package io.parley.engine.store.derby;

import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.Columns;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.dispatch.Position;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.messages.MessageRows.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Reads the index of messages. Derby starts a scan only from equal columns and one bound, hence the many statements. */
record DerbyIndex(Sql sql, DerbySides sides, ToLongFunction<UUID> horizon) {

    private static final String FROM = " FROM parley.message --DERBY-PROPERTIES index=MESSAGE_BY_QUEUE\nWHERE ";
    private static final String IN_ORDER = " ORDER BY queue_id, priority, due, arrival FETCH FIRST ? ROWS ONLY";
    private static final String ENTRIES = "SELECT handle, place, due, arrival" + FROM + "queue_id = ? AND priority = ?";

    List<IndexPage> readAhead(List<Position> positions, long now, int max) {
        Map<Integer, Set<Integer>> inUse = new HashMap<>();
        List<IndexPage> pages = new ArrayList<>();
        for (Position from : positions) {
            boolean mayHold = positions.size() <= 2
                    || inUse.computeIfAbsent(from.queueId(), this::priorities).contains(from.priority());
            pages.add(IndexPage.of(from, mayHold ? after(from, now, max) : List.of(), max, this::withSideIfCommitted));
        }
        return pages;
    }

    List<Level> levels(long now) {
        List<Level> levels = new ArrayList<>();
        for (var queue = queueAfter(-1); queue.isPresent(); queue = queueAfter(queue.get())) {
            for (int priority : priorities(queue.get())) {
                Optional<Long> due = sql.first(
                        "SELECT due" + FROM + "queue_id = ? AND priority = ? AND due > ?" + IN_ORDER,
                        Row::number,
                        queue.get(),
                        priority,
                        now,
                        1);
                levels.add(new Level(queue.get(), priority, due.orElse(StoredMessage.NEVER)));
            }
        }
        return levels;
    }

    private List<IndexPage.Entry> after(Position from, long now, int max) {
        List<IndexPage.Entry> found = sql.query(
                ENTRIES + " AND due = ? AND arrival > ?" + IN_ORDER,
                Columns::entry,
                from.queueId(),
                from.priority(),
                from.due(),
                from.arrival(),
                max);
        if (from.isTimed() && found.size() < max) {
            found.addAll(sql.query(
                    ENTRIES + " AND due > ? AND due <= ?" + IN_ORDER,
                    Columns::entry,
                    from.queueId(),
                    from.priority(),
                    from.due(),
                    now,
                    max - found.size()));
        }
        return found;
    }

    private Stream<IndexPage.Entry> withSideIfCommitted(IndexPage.Entry entry) {
        return entry.arrival() < horizon.applyAsLong(entry.handle()) || entry.place() < StoredMessage.PEER_ERROR_PLACE
                ? Stream.of(entry.of(sides.row(entry.handle()).orElse(null)))
                : Stream.empty();
    }

    private Optional<Integer> queueAfter(int queueId) {
        return sql.first("SELECT queue_id" + FROM + "queue_id > ?" + IN_ORDER, Row::integer, queueId, 1);
    }

    private Set<Integer> priorities(int queueId) {
        String next = "SELECT priority" + FROM + "queue_id = ? AND priority > ?" + IN_ORDER;
        Set<Integer> priorities = new HashSet<>();
        Optional<Integer> priority = sql.first(next, Row::integer, queueId, 0, 1);
        while (priority.isPresent()) {
            priorities.add(priority.get());
            priority = sql.first(next, Row::integer, queueId, priority.get(), 1);
        }
        return priorities;
    }
}
