package io.parley.engine.store;

import io.parley.engine.store.jdbc.Row;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What background work looks for. One statement can tell that there is none, where a look for each would take many. */
public enum PendingWork {
    /** Messages that are due, or will be before the poll after the next. */
    MESSAGES("message /*index=message_by_queue*/ GROUP BY queue_id, priority HAVING MIN(due) <= ?"),
    EXPIRED_IDS("seen_id", "expires_at"),
    EXPIRED_MESSAGES("expiry", "expires_at"),
    NAMED_MESSAGES("scheduled_message", "not_before"),
    OLD_AUDIT_ENTRIES("audit_entry", "started_at"),
    TRANSMISSIONS("transmission_status"),
    CLOSED_SIDES("side /*index=side_by_group*/ WHERE group_id IS NULL"),
    KEPT_GROUP_KEYS("kept_group_key"),
    RELEASED_BODIES("released_body"),
    OUTBOX_ROWS("outbox"),
    /** The database is not where it was last known to be. */
    CHANGE_OF_PLACE("transport_state WHERE location IS NULL OR location <> ${here}");

    private static final List<PendingWork> TIMED =
            Stream.of(values()).filter(work -> work.timed).toList();

    /** A query for whether there is any or, for work that is timed, for the time of the first. */
    private final String question;

    private final boolean timed;

    PendingWork(String rows) {
        this.question = "EXISTS (SELECT 1 FROM parley." + rows + ")";
        this.timed = false;
    }

    /** For a table that has an index on the time at which its rows need work. */
    PendingWork(String table, String time) {
        this.question = "COALESCE((SELECT MIN(" + time + ") FROM parley." + table + "), " + Long.MAX_VALUE + ")";
        this.timed = true;
    }

    /**
     * Asks a database that can find each queue's first message without reading the others. After a change of
     * definitions everything is pending.
     *
     * @param location the SQL for the database's present place
     */
    public static Set<PendingWork> in(Store store, String location) {
        return ask(store, List.of(values()), query(List.of(values())).replace("${here}", location), soon(store));
    }

    /** Asks any database about the work that is timed, and takes all the rest to be pending. */
    public static Set<PendingWork> timedIn(Store store) {
        return ask(store, TIMED, store.dialect().withoutWaiting(query(TIMED)));
    }

    private static String query(List<PendingWork> asked) {
        return asked.stream()
                .map(work -> work.question)
                .collect(Collectors.joining(", ", "SELECT catalog_version, ", " FROM parley.broker"));
    }

    private static long soon(Store store) {
        return store.clock().millis() + 2 * store.settings().pollInterval().toMillis();
    }

    private static Set<PendingWork> ask(Store store, List<PendingWork> asked, String query, Object... values) {
        Function<Row, Set<PendingWork>> reader = row -> {
            Set<PendingWork> pending = EnumSet.allOf(PendingWork.class);
            if (row.number() == store.catalog().version()) {
                asked.stream().filter(work -> !work.isPending(row, store)).forEachOrdered(pending::remove);
            }
            return pending;
        };
        return store.directly("The broker's database failed", db -> db.query(query, reader, values)).stream()
                .findFirst()
                .orElse(EnumSet.allOf(PendingWork.class));
    }

    private boolean isPending(Row row, Store store) {
        return timed ? row.number() <= horizon(store) : row.flag();
    }

    /** A named message must leave on time, so its chore hears of it early, and asks to be woken. */
    private long horizon(Store store) {
        long now = store.clock().millis();
        return switch (this) {
            case NAMED_MESSAGES -> soon(store);
            case OLD_AUDIT_ENTRIES -> now - store.settings().auditRetention().toMillis();
            default -> now;
        };
    }
}
