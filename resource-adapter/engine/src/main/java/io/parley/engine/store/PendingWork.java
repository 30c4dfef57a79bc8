package io.parley.engine.store;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What background work looks for. One statement can tell that there is none, where a look for each would take many. */
public enum PendingWork {
    /** Messages that are due, or will be before the poll after the next. */
    MESSAGES("message /*index=message_by_queue*/ GROUP BY queue_id, priority HAVING MIN(due) <= ?"),
    EXPIRED_IDS("seen_id /*index=seen_id_by_time*/ WHERE expires_at <= ?"),
    TRANSMISSIONS("transmission_status"),
    CLOSED_SIDES("endpoint /*index=endpoint_by_group*/ WHERE group_id IS NULL"),
    RELEASED_BODIES("released_body"),
    OUTBOX_ROWS("outbox"),
    /** The database is not where it was last known to be. */
    CHANGE_OF_PLACE("transport_state WHERE location IS NULL OR location <> ${here}");

    private static final String QUERY = Stream.of(values())
            .map(work -> "EXISTS (SELECT 1 FROM parley." + work.rows + ")")
            .collect(Collectors.joining(", ", "SELECT catalog_version, ", " FROM parley.broker"));

    private final String rows;

    PendingWork(String rows) {
        this.rows = rows;
    }

    /**
     * Asks a database that can find each queue's first message without reading the others. After a change of
     * definitions everything is pending.
     *
     * @param location the SQL for the database's present place
     */
    public static Set<PendingWork> in(Store store, String location) {
        long now = store.clock().millis();
        long soon = now + 2 * store.settings().pollInterval().toMillis();
        Function<Row, Set<PendingWork>> reader = row -> {
            boolean changed = row.number() != store.catalog().version();
            return Stream.of(values()).filter(work -> row.flag() || changed).collect(Collectors.toSet());
        };
        return store
                .directly(
                        "The broker's database failed",
                        db -> db.query(QUERY.replace("${here}", location), reader, soon, now))
                .stream()
                .findFirst()
                .orElse(EnumSet.allOf(PendingWork.class));
    }
}
