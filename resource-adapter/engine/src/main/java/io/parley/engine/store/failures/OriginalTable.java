package io.parley.engine.store.failures;

import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.StoredBody;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Sql;
import java.util.Optional;
import java.util.UUID;

/** Messages as they were before their bodies were corrected, under the ids of those audit entries. */
public record OriginalTable(Sql sql) {
    /** One of them. It owns both bodies. */
    public record Original(
            UUID handle, String queue, String fromService, String toService, StoredBody corrected, Envelope envelope) {}

    private static final String COLUMNS = "handle, queue_name, from_service, to_service,"
            + " new_content_type, new_body_charset, new_body_length, new_body_id, new_body, " + Columns.ENVELOPE;

    public void insert(UUID id, DeadLetter.Address address, Envelope envelope, StoredBody corrected) {
        sql.insert(
                "parley.original_message",
                "id, group_key, far_group_key, " + COLUMNS,
                Columns.values(
                        envelope,
                        id,
                        address.groupKey(),
                        address.farGroupKey(),
                        address.handle(),
                        address.queue(),
                        address.fromService(),
                        address.toService(),
                        corrected.contentType(),
                        corrected.charset(),
                        corrected.length(),
                        corrected.chunksId(),
                        corrected.inline()));
    }

    public Optional<Original> find(UUID id) {
        return sql.first(
                "SELECT " + COLUMNS + " FROM parley.original_message WHERE id = ?",
                row -> new Original(
                        row.uuid(), row.text(), row.text(), row.text(), Columns.body(row), Columns.envelope(row)),
                id);
    }

    /** Returns whether it was still there. Of two transactions that try, the second waits for the first. */
    public boolean delete(UUID id) {
        return sql.update("DELETE FROM parley.original_message WHERE id = ?", id) == 1;
    }
}
