package io.parley.engine.store.patterns;

import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * Reads the outbox, and never waits. One mover at a time may take its rows.
 *
 * @param length the database's function for the length of a long text or of bytes
 */
public record OutboxTable(Sql sql, String length, Window window) {
    /**
     * The ids to read.
     *
     * @param floor one up to which all rows have gone
     * @param horizon gives the id up to which a query sees only committed rows
     * @param emptied hears of an id up to which this transaction has found no row
     */
    public record Window(long floor, LongSupplier horizon, LongConsumer emptied) {
        public static final Window WHOLE = new Window(Long.MIN_VALUE, () -> Long.MAX_VALUE, id -> {});
    }

    /** Whoever deletes rows must hold this. */
    public static final String LOCK = "outbox";

    private static final String SELECT =
            "SELECT id, from_service, to_service, contract_name, message_type, message_key,"
                    + " content_type, headers, body_text, body FROM parley.outbox";
    private static final int MAX_ROWS = 500;
    private static final long MAX_BYTES = 8L << 20;
    private static final String OLDEST = " WHERE id > ? AND id <= ? ORDER BY id FETCH FIRST ? ROWS ONLY";

    private record Size(long id, long length) {}

    /** The oldest committed rows, as many as should be in memory together. */
    public List<OutboxRow> oldest() {
        String sizes =
                "SELECT id, COALESCE(" + length + "(body), " + length + "(body_text), 0) FROM parley.outbox" + OLDEST;
        long horizon = window.horizon.getAsLong();
        List<Size> found =
                sql.query(sizes, row -> new Size(row.number(), row.number()), window.floor, horizon, MAX_ROWS);
        window.emptied.accept(found.isEmpty() ? horizon : found.get(0).id - 1);
        int count = 0;
        long bytes = 0;
        long last = 0;
        for (Size size : found) {
            if (bytes < MAX_BYTES) {
                count++;
                bytes += size.length;
                last = size.id;
            }
        }
        return count == 0 ? List.of() : sql.query(SELECT + OLDEST, OutboxTable::read, window.floor, last, count);
    }

    public Optional<OutboxRow> find(long id) {
        return sql.first(SELECT + " WHERE id = ?", OutboxTable::read, id);
    }

    public Optional<Long> oldestId() {
        return sql.first("SELECT id FROM parley.outbox" + OLDEST, Row::number, window.floor, Long.MAX_VALUE, 1);
    }

    public long rows() {
        return sql.first("SELECT COUNT(*) FROM parley.outbox WHERE id > ?", Row::number, window.floor)
                .orElseThrow();
    }

    public void delete(long id) {
        sql.write("DELETE FROM parley.outbox WHERE id = ?", id);
    }

    private static OutboxRow read(Row row) {
        return new OutboxRow(
                row.number(),
                row.text(),
                row.text(),
                row.text(),
                row.text(),
                row.textOrNull(),
                row.textOrNull(),
                row.textOrNull(),
                row.textOrNull(),
                row.bytesOrNull());
    }
}
