package io.parley.engine.store.patterns;

import io.parley.engine.store.Database;
import io.parley.engine.store.Row;
import io.parley.engine.store.Sql;
import java.util.List;
import java.util.function.ToLongFunction;

/** Reads the outbox, for one mover at a time. */
public record OutboxTable(Sql sql, Database database, ToLongFunction<Sql> horizon) {
    private static final int MAX_ROWS = 500;
    private static final long MAX_BYTES = 8L << 20;
    private static final String OLDEST = " WHERE id <= ? ORDER BY id FETCH FIRST ? ROWS ONLY";

    private record Size(long id, long length) {}

    /** Makes what tells one broker, over all its transactions, up to which id it can read the rows. */
    public static ToLongFunction<Sql> newHorizon(Database database) {
        return database == Database.DERBY ? new DerbyHorizon() : sql -> Long.MAX_VALUE;
    }

    /** The oldest committed rows, as many as should be in memory together. It never waits. */
    public List<OutboxRow> oldest() {
        String length = database == Database.DERBY ? "LENGTH" : "octet_length";
        String sizes =
                "SELECT id, COALESCE(" + length + "(body), " + length + "(body_text), 0) FROM parley.outbox" + OLDEST;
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

    public void delete(OutboxRow row) {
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
