package io.parley.engine.store.patterns;

import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * Reads the outbox, and never waits. One mover at a time may take its rows.
 *
 * @param length the database's function for the length of a long text or of bytes
 * @param horizon gives the id up to which a query sees only committed rows
 */
public record OutboxTable(Sql sql, String length, LongSupplier horizon) {
    /** Whoever deletes rows must hold this. */
    public static final String LOCK = "outbox";

    private static final String SELECT =
            "SELECT id, from_service, to_service, contract_name, message_type, message_key,"
                    + " content_type, headers, body_text, body FROM parley.outbox";
    private static final int MAX_ROWS = 500;
    private static final long MAX_BYTES = 8L << 20;
    private static final String OLDEST = " WHERE id <= ? ORDER BY id FETCH FIRST ? ROWS ONLY";

    private record Size(long id, long length) {}

    /** The oldest committed rows, as many as should be in memory together. */
    public List<OutboxRow> oldest() {
        String sizes =
                "SELECT id, COALESCE(" + length + "(body), " + length + "(body_text), 0) FROM parley.outbox" + OLDEST;
        int count = 0;
        long bytes = 0;
        long last = 0;
        for (Size size : sql.query(sizes, row -> new Size(row.number(), row.number()), horizon.getAsLong(), MAX_ROWS)) {
            if (bytes < MAX_BYTES) {
                count++;
                bytes += size.length;
                last = size.id;
            }
        }
        return count == 0 ? List.of() : sql.query(SELECT + OLDEST, OutboxTable::read, last, count);
    }

    public Optional<OutboxRow> find(long id) {
        return sql.first(SELECT + " WHERE id = ?", OutboxTable::read, id);
    }

    public Optional<Long> oldestId() {
        return sql.first("SELECT id FROM parley.outbox ORDER BY id FETCH FIRST ROW ONLY", Row::number);
    }

    public long rows() {
        return sql.first("SELECT COUNT(*) FROM parley.outbox", Row::number).orElseThrow();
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
