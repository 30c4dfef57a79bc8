package io.parley.engine.store.postgres;

import io.parley.engine.store.Columns;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.dispatch.Position;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the index of messages, with their sides, in one round trip for any number of ranges. */
record PostgresIndex(Sql sql) {

    private static final String ENTRY =
            "handle, place, due, arrival, (e).handle IS NOT NULL, " + PostgresSides.ROW + ", NULL";
    private static final String READ_AHEAD =
            "SELECT page, messages, last_due, last_arrival, " + ENTRY + " FROM parley.read_ahead(?, ?, ?, ?, ?, ?)";

    /** A side's run of messages in a page, counted from 1. Without a page, it is the count of all entries passed. */
    private record Run(int page, long messages, long lastDue, long lastArrival, IndexPage.@Nullable Entry first) {

        static Run read(Row row) {
            int page = row.integer();
            return new Run(page, row.number(), row.number(), row.number(), page == 0 ? null : entry(row));
        }
    }

    List<IndexPage> readAhead(List<Position> positions, long now, int max) {
        Map<Integer, List<Run>> byPage = sql
                .query(
                        READ_AHEAD,
                        Run::read,
                        positions.stream().mapToInt(Position::queueId).toArray(),
                        positions.stream().mapToInt(Position::priority).toArray(),
                        positions.stream().mapToLong(Position::due).toArray(),
                        positions.stream().mapToLong(Position::arrival).toArray(),
                        now,
                        max)
                .stream()
                .collect(Collectors.groupingBy(Run::page));
        long unaccounted = 0;
        for (var runs : byPage.entrySet()) {
            unaccounted += (runs.getKey() == 0 ? 1 : -1) * messages(runs.getValue());
        }
        List<IndexPage> pages = new ArrayList<>();
        for (Position from : positions) {
            List<Run> runs = byPage.getOrDefault(pages.size() + 1, List.of());
            Position end = runs.stream()
                    .map(run -> from.at(run.lastDue, run.lastArrival))
                    .reduce(from, (one, other) -> one.isBefore(other) ? other : one);
            List<IndexPage.Entry> entries =
                    runs.stream().flatMap(run -> Stream.ofNullable(run.first)).toList();
            // Nothing tells which range the dead entries were in.
            long dead = pages.isEmpty() ? Math.max(0, unaccounted) : 0;
            pages.add(new IndexPage(from, entries, end, messages(runs) == max, messages(runs) + dead));
        }
        return pages;
    }

    private static long messages(List<Run> runs) {
        return runs.stream().mapToLong(Run::messages).sum();
    }

    List<IndexPage.Entry> fronts(UUID groupId, long now) {
        return sql.query("SELECT " + ENTRY + " FROM parley.group_fronts(?, ?)", PostgresIndex::entry, groupId, now);
    }

    private static IndexPage.Entry entry(Row row) {
        return new IndexPage.Entry(
                row.uuid(), row.number(), row.number(), row.number(), row.flag() ? Columns.side(row) : null);
    }
}
