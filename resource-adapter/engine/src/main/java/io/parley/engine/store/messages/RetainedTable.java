package io.parley.engine.store.messages;

import io.parley.engine.model.Envelope;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The copies that RETENTION keeps. Only the holder of a side's group writes them. */
public record RetainedTable(Sql sql) {
    /** One copy. */
    public record Retained(UUID handle, long arrival, boolean sent, Envelope envelope) {}

    private static final String SELECT =
            "SELECT handle, arrival, was_sent, " + Columns.ENVELOPE + " FROM parley.retained";

    public void insert(Retained retained) {
        sql.write(
                "INSERT INTO parley.retained (handle, arrival, was_sent, " + Columns.ENVELOPE + ") VALUES (?, ?, ?, "
                        + Columns.ENVELOPE_MARKS + ")",
                Columns.values(retained.envelope, retained.handle, retained.arrival, retained.sent));
    }

    public List<Retained> of(UUID handle, int max) {
        return sql.query(
                SELECT + " WHERE handle = ? ORDER BY handle, arrival FETCH FIRST ? ROWS ONLY",
                RetainedTable::read,
                handle,
                max);
    }

    public List<Retained> oldest(int queueId, int max) {
        return sql.query("""
                        SELECT r.handle, r.arrival FROM /*in order*/
                        parley.retained r, parley.side e /*key=side_pk*/
                        WHERE e.handle = r.handle AND e.queue_id = ? ORDER BY r.arrival FETCH FIRST ? ROWS ONLY""", row -> Map.entry(row.uuid(), row.number()), queueId, max).stream()
                .flatMap(key -> sql
                        .query(
                                SELECT + " WHERE handle = ? AND arrival = ?",
                                RetainedTable::read,
                                key.getKey(),
                                key.getValue())
                        .stream())
                .toList();
    }

    public void delete(Retained retained) {
        sql.write("DELETE FROM parley.retained WHERE handle = ? AND arrival = ?", retained.handle, retained.arrival);
    }

    private static Retained read(Row row) {
        return new Retained(row.uuid(), row.number(), row.flag(), Columns.envelope(row));
    }
}
