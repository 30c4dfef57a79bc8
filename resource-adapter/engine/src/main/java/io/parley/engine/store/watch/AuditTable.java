package io.parley.engine.store.watch;

import io.parley.AuditEntry;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.internal.ExactText;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** The records of operators' actions. Until it is old, each row is written only by the action that it is about. */
public record AuditTable(Sql sql) {
    private static final AtomicLong TICKS = new AtomicLong();
    private static final String COLUMNS =
            "id, started_at, user_name, address, action, affected, finished, kept_original";
    private static final String TABLE = " FROM parley.audit_entry";
    private static final String BY_TIME = TABLE + " /*index=audit_entry_by_time*/";
    private static final String MATCHING =
            " WHERE LOWER(user_name) LIKE ? ESCAPE '!' OR LOWER(address) LIKE ? ESCAPE '!' OR LOWER(action) LIKE ? ESCAPE '!'";

    /** Its texts are cut to what the table holds. */
    public void insert(AuditEntry entry) {
        sql.insert(
                "parley.audit_entry",
                COLUMNS + ", tick",
                entry.id(),
                entry.startedAt().toEpochMilli(),
                cut(entry.user(), 256),
                cut(entry.address(), 256),
                cut(entry.action(), 1000),
                entry.affected(),
                entry.finished(),
                entry.keptOriginal(),
                TICKS.incrementAndGet());
    }

    public void add(UUID id, long affected) {
        sql.write("UPDATE parley.audit_entry SET affected = affected + ? WHERE id = ?", affected, id);
    }

    /** Returns whether the entry was there. */
    public boolean finish(UUID id) {
        return sql.update("UPDATE parley.audit_entry SET finished = true WHERE id = ?", id) == 1;
    }

    /** Returns whether it was still there. */
    public boolean delete(UUID id) {
        return sql.update("DELETE FROM parley.audit_entry WHERE id = ?", id) == 1;
    }

    /** The entries whose user, address or action holds the text in any case, newest first. */
    public List<AuditEntry> latest(String text, long offset, int max) {
        return sql.query(
                "SELECT " + COLUMNS + BY_TIME + matching(text)
                        + " ORDER BY started_at DESC, tick DESC OFFSET ? ROWS FETCH FIRST ? ROWS ONLY",
                row -> new AuditEntry(
                        row.uuid(),
                        Instant.ofEpochMilli(row.number()),
                        row.text(),
                        row.text(),
                        row.text(),
                        row.number(),
                        row.flag(),
                        row.flag()),
                Columns.joined(patterns(text), offset, max));
    }

    public long count(String text) {
        return sql.first("SELECT COUNT(*)" + TABLE + matching(text), Row::number, patterns(text))
                .orElseThrow();
    }

    public List<UUID> startedUntil(long time, int max) {
        return sql.query(
                "SELECT id" + BY_TIME + " WHERE started_at <= ? ORDER BY started_at DESC, tick DESC"
                        + " FETCH FIRST ? ROWS ONLY",
                Row::uuid,
                time,
                max);
    }

    private static String matching(String text) {
        return text.isEmpty() ? "" : MATCHING;
    }

    private static Object[] patterns(String text) {
        String pattern = "%" + cut(text, 1000).toLowerCase(Locale.ROOT).replaceAll("[!%_]", "!$0") + "%";
        return text.isEmpty() ? new Object[0] : new Object[] {pattern, pattern, pattern};
    }

    private static String cut(String text, int max) {
        return ExactText.STORED.mended(text.length() <= max ? text : text.substring(0, max - 3) + "...");
    }
}
