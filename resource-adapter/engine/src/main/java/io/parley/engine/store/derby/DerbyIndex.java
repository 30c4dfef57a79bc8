package io.parley.engine.store.derby;

import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.MessageRows.Level;
import io.parley.engine.store.Row;
import io.parley.engine.store.Sql;
import io.parley.engine.store.dispatch.Page;
import io.parley.engine.store.dispatch.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToLongFunction;

/** Reads the index of messages. Derby starts a scan only from equal columns and one bound, hence the many statements. */
record DerbyIndex(Sql sql, DerbyEndpoints endpoints, ToLongFunction<UUID> horizon) {

    private static final String FROM = " FROM parley.message --DERBY-PROPERTIES index=MESSAGE_BY_QUEUE\nWHERE ";
    private static final String IN_ORDER = " ORDER BY queue_id, priority, due, arrival FETCH FIRST ? ROWS ONLY";
    private static final String ENTRIES = "SELECT handle, place, due, arrival" + FROM + "queue_id = ? AND priority = ?";

    private record Line(UUID handle, boolean inOrder) {}

    List<Page> readAhead(List<Position> positions, long now, int max) {
        Map<Integer, Set<Integer>> inUse = new HashMap<>();
        List<Page> pages = new ArrayList<>();
        for (Position from : positions) {
            boolean mayHold = positions.size() <= 2
                    || inUse.computeIfAbsent(from.queueId(), this::priorities).contains(from.priority());
            pages.add(page(from, mayHold ? after(from, now, max) : List.of(), max));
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

    static Page.Entry entry(Row row) {
        return new Page.Entry(row.uuid(), row.number(), row.number(), row.number(), null);
    }

    private List<Page.Entry> after(Position from, long now, int max) {
        List<Page.Entry> found = sql.query(
                ENTRIES + " AND due = ? AND arrival > ?" + IN_ORDER,
                DerbyIndex::entry,
                from.queueId(),
                from.priority(),
                from.due(),
                from.arrival(),
                max);
        if (from.isTimed() && found.size() < max) {
            found.addAll(sql.query(
                    ENTRIES + " AND due > ? AND due <= ?" + IN_ORDER,
                    DerbyIndex::entry,
                    from.queueId(),
                    from.priority(),
                    from.due(),
                    now,
                    max - found.size()));
        }
        return found;
    }

    private Page page(Position from, List<Page.Entry> found, int max) {
        Map<Line, Page.Entry> firsts = new HashMap<>();
        for (Page.Entry entry : found) {
            firsts.merge(
                    new Line(entry.handle(), entry.place() >= 0),
                    entry,
                    (one, later) -> one.place() >= 0 && later.place() < one.place() ? later : one);
        }
        List<Page.Entry> entries = firsts.values().stream()
                .filter(entry -> entry.arrival() < horizon.applyAsLong(entry.handle())
                        || entry.place() < StoredMessage.PEER_ERROR_PLACE)
                .map(entry -> entry.of(endpoints.row(entry.handle()).orElse(null)))
                .toList();
        Page.Entry last = found.isEmpty() ? null : found.get(found.size() - 1);
        Position end = last == null ? from : from.at(last.due(), last.arrival());
        return new Page(from, entries, end, found.size() == max, found.size());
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
