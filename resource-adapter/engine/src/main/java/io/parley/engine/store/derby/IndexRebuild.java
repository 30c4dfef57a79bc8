package io.parley.engine.store.derby;

import io.parley.engine.store.Row;
import io.parley.engine.store.Statements;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Fills the index of ready sides from the tables, at start, when nothing else is running. */
final class IndexRebuild {
    private static final String SIDES = """
            SELECT m.handle, e.group_id, e.queue_id, e.priority, m.first_arrival, m.last_arrival, m.first_place, m.last_place,
                   (SELECT COUNT(*) FROM parley.message p --DERBY-PROPERTIES constraint=MESSAGE_PK
                    WHERE p.handle = m.handle AND p.place = -1), m.close_requests
            FROM (SELECT handle, MIN(arrival) AS first_arrival, MAX(arrival) AS last_arrival, MAX(place) AS last_place,
                         MIN(CASE WHEN place >= 0 THEN place END) AS first_place,
                         COUNT(CASE WHEN type_name = 'urn:parley:CloseRequest' THEN 1 END) AS close_requests
                  FROM parley.message GROUP BY handle) m
            LEFT JOIN parley.endpoint e --DERBY-PROPERTIES constraint=ENDPOINT_PK, joinStrategy=NESTEDLOOP
            ON e.handle = m.handle""";

    private IndexRebuild() {}

    /** Every side is entered as due. The first look at it finds out when it really is. */
    static int run(Shared shared, Statements sql) {
        // These reads wait, in case an engine that was just stopped has left a transaction open.
        boolean empty = sql.queryCommitted("SELECT place FROM parley.message FETCH FIRST ROW ONLY", Row::number)
                .isEmpty();
        List<Readiness> sides = empty ? List.of() : sql.queryCommitted(SIDES, IndexRebuild::read);
        long lastArrival = Math.max(
                sides.stream().mapToLong(Readiness::stamp).max().orElse(0),
                sql.queryCommitted("SELECT MAX(arrival) FROM parley.retained", Row::number)
                        .get(0));
        shared.arrivals.set(lastArrival);
        synchronized (shared.mutex) {
            sides.forEach(side -> shared.index.set(side.handle(), side));
        }
        return sides.size();
    }

    private static Readiness read(Row row) {
        UUID handle = row.uuid();
        UUID groupId = Objects.requireNonNullElse(row.uuidOrNull(), handle);
        int queueId = row.integer();
        int priority = row.integer();
        long firstArrival = row.number();
        long lastArrival = row.number();
        long start = row.number();
        long end = Math.max(0, row.number() + 1);
        return new Readiness(
                handle,
                groupId,
                queueId,
                priority,
                firstArrival,
                0,
                start,
                end,
                row.number() > 0,
                row.number() > 0,
                lastArrival);
    }
}
