package io.parley.engine.store.patterns;

import io.parley.engine.store.Database;
import io.parley.engine.store.Row;
import io.parley.engine.store.Sql;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** Reads the outbox, for one mover at a time. */
public final class OutboxTable {
    private static final int MAX_ROWS = 500;
    private static final long MAX_BYTES = 8L << 20;
    private static final String OLDEST = " WHERE id <= ? ORDER BY id FETCH FIRST ? ROWS ONLY";

    private record Size(long id, long length) {}

    private final ToLongFunction<Sql> horizon;
    private final String sizes;

    public OutboxTable(Database database) {
        boolean derby = database == Database.DERBY;
        this.horizon = derby ? new DerbyHorizon() : sql -> Long.MAX_VALUE;
        this.sizes = String.format(
                        Locale.ROOT,
                        "SELECT id, COALESCE(%1$s(body), %1$s(body_text), 0) FROM parley.outbox",
                        derby ? "LENGTH" : "octet_length")
                + OLDEST;
    }

    /** The oldest committed rows, as many as should be in memory together. It never waits. */
    public List<OutboxRow> oldest(Sql sql) {
        int count = 0;
        long bytes = 0;
        long last = 0;
        for (Size size :
                sql.query(sizes, row -> new Size(row.number(), row.number()), horizon.applyAsLong(sql), MAX_ROWS)) {
            if (bytes < MAX_BYTES) {
                count++;
                bytes += size.length;
                last = size.id;
            }
        }
        return count == 0
                ? List.of()
                : sql.query(
                        "SELECT id, from_service, to_service, contract_name, message_type, message_key, content_type,"
                                + " headers, body_text, body FROM parley.outbox" + OLDEST,
                        OutboxTable::read,
                        last,
                        count);
    }

    public void delete(Sql sql, OutboxRow row) {
        sql.write("DELETE FROM parley.outbox WHERE id = ?", row.id());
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
