package io.parley.engine.store.browse;

import io.parley.engine.model.Envelope;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.messages.RetainedTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Finds the keys of what is stored, a page at a time, without locking or waiting. */
public record BrowseTables(Sql sql) {
    /** A row under a side's handle. */
    public record Key(UUID handle, long number) {
        /** As every database sorts them. */
        public static final Comparator<Key> ORDER = Comparator.<Key, Long>comparing(
                        key -> key.handle.getMostSignificantBits(), Long::compareUnsigned)
                .thenComparing(key -> key.handle.getLeastSignificantBits(), Long::compareUnsigned)
                .thenComparingLong(Key::number);
    }

    /** The places of the messages that have arrived for a side out of band. */
    public List<Long> placesOutOfBand(UUID handle, long now, int max) {
        return sql.query(
                "SELECT m.place FROM parley.message m WHERE m.handle = ? AND m.place < 0 AND "
                        + QueueContents.HAS_ARRIVED + " ORDER BY m.handle, m.place FETCH FIRST ? ROWS ONLY",
                Row::number,
                handle,
                now,
                max);
    }

    /** The number of the first message that waits in order for a side, and those of the last from {@code floor} up. */
    public List<Long> queued(UUID handle, long floor, int max) {
        return firstAndLast("message /*key=message_pk*/", "place", handle, floor, max);
    }

    /** The same for the messages that a side has in the transmission queue. */
    public List<Long> unsent(UUID handle, long floor, int max) {
        return firstAndLast("transmission", "sequence_number", handle, floor, max);
    }

    /** What the last copies that a side has retained are filed under, the newest first. */
    public List<Long> lastRetained(UUID handle, int max) {
        return last("retained", "arrival", handle, 0, max);
    }

    public Optional<Envelope> transmission(Key key) {
        return sql.first(
                "SELECT " + Columns.ENVELOPE + " FROM parley.transmission WHERE handle = ? AND sequence_number = ?",
                Columns::envelope,
                key.handle,
                key.number);
    }

    public Optional<RetainedTable.Retained> retained(Key key) {
        return sql.first(
                "SELECT was_sent, " + Columns.ENVELOPE + " FROM parley.retained WHERE handle = ? AND arrival = ?",
                row -> new RetainedTable.Retained(key.handle, key.number, row.flag(), Columns.envelope(row)),
                key.handle,
                key.number);
    }

    /** How many dead letters never reached a queue. */
    public long undelivered() {
        return sql.first(
                        "SELECT COUNT(*) FROM parley.dead_letter /*index=dead_letter_by_side*/ WHERE arrived = false",
                        Row::number)
                .orElse(0L);
    }

    /** The ids of the last dead letters that a side should have received, the newest first. */
    public List<UUID> deadLettersFor(UUID handle, int max) {
        return sql.query(
                "SELECT id FROM parley.dead_letter /*index=dead_letter_by_side*/ WHERE handle = ?"
                        + " ORDER BY sequence_number DESC FETCH FIRST ? ROWS ONLY",
                Row::uuid,
                handle,
                max);
    }

    private List<Long> firstAndLast(String table, String number, UUID handle, long floor, int max) {
        List<Long> numbers = new ArrayList<>(sql.query(
                from(table, number) + " ORDER BY handle, " + number + " FETCH FIRST ROW ONLY", Row::number, handle, 0));
        if (!numbers.isEmpty()) {
            numbers.addAll(last(table, number, handle, Math.max(floor, numbers.get(0) + 1), max));
        }
        return numbers;
    }

    // Derby cannot read an index backwards, and sorts all from the floor up.
    private List<Long> last(String table, String number, UUID handle, long floor, int max) {
        return sql.query(
                from(table, number) + " ORDER BY " + number + " DESC FETCH FIRST ? ROWS ONLY",
                Row::number,
                handle,
                floor,
                max);
    }

    private static String from(String table, String number) {
        return "SELECT " + number + " FROM parley." + table + " WHERE handle = ? AND " + number + " >= ?";
    }
}
