package io.parley.engine.store;

import io.parley.AuditEntry;
import io.parley.internal.ExactText;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** The records of purges and erasures. Each row is written only by the one that it is about. */
public record AuditTable(Sql sql) {
    public UUID begin(long now, String user, String action) {
        UUID id = UUID.randomUUID();
        sql.insert(
                "parley.audit_entry",
                "id, started_at, user_name, action, removed, finished",
                id,
                now,
                cut(user, 256),
                cut(action, 1000),
                0L,
                false);
        return id;
    }

    public void add(UUID id, long removed) {
        sql.write("UPDATE parley.audit_entry SET removed = removed + ? WHERE id = ?", removed, id);
    }

    public void finish(UUID id) {
        sql.write("UPDATE parley.audit_entry SET finished = true WHERE id = ?", id);
    }

    public List<AuditEntry> latest(int max) {
        return sql.query(
                "SELECT started_at, user_name, action, removed, finished FROM parley.audit_entry"
                        + " ORDER BY started_at DESC FETCH FIRST ? ROWS ONLY",
                row -> new AuditEntry(
                        Instant.ofEpochMilli(row.number()), row.text(), row.text(), row.number(), row.flag()),
                max);
    }

    private static String cut(String text, int max) {
        return ExactText.STORED.mended(text.substring(0, Math.min(text.length(), max)));
    }
}
