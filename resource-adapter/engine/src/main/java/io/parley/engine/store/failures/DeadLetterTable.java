package io.parley.engine.store.failures;

import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Failure;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** The messages that were set aside. */
public record DeadLetterTable(Sql sql) {
    private static final String COLUMNS =
            "id, handle, arrived, queue_name, from_service, to_service, contract_name, group_id, group_key, "
                    + "far_group_key, " + Columns.FAILURE + ", " + Columns.ENVELOPE;
    private static final String OLDEST = " ORDER BY failed_at, sequence_number FETCH FIRST ? ROWS ONLY";

    public void insert(DeadLetter letter) {
        DeadLetter.Address address = letter.address();
        Failure failure = letter.failure();
        sql.write(
                "INSERT INTO parley.dead_letter (" + COLUMNS + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                        + Columns.ENVELOPE_MARKS + ")",
                Columns.values(
                        letter.envelope(),
                        letter.id(),
                        address.handle(),
                        address.arrived(),
                        address.queue(),
                        address.fromService(),
                        address.toService(),
                        address.contract(),
                        address.groupId(),
                        address.groupKey(),
                        address.farGroupKey(),
                        failure.attempts(),
                        failure.failedAt(),
                        failure.cause(),
                        failure.reason(),
                        failure.stackTrace()));
    }

    /** Returns whether it was still there. Of two transactions that try, the second waits for the first. */
    public boolean delete(UUID id) {
        return sql.update("DELETE FROM parley.dead_letter WHERE id = ?", id) == 1;
    }

    public Optional<DeadLetter> find(UUID id) {
        return sql.first("SELECT " + COLUMNS + " FROM parley.dead_letter WHERE id = ?", DeadLetterTable::read, id);
    }

    public List<DeadLetter> oldest(int max) {
        return all(sql.query("SELECT id FROM parley.dead_letter" + OLDEST, Row::uuid, max));
    }

    public List<DeadLetter> oldest(String queue, int max) {
        return all(sql.query("SELECT id FROM parley.dead_letter WHERE queue_name = ?" + OLDEST, Row::uuid, queue, max));
    }

    /** By the name of the queue that they are filed under. */
    public Map<String, Long> counts() {
        return sql
                .query(
                        "SELECT queue_name, COUNT(*) FROM parley.dead_letter GROUP BY queue_name",
                        row -> Map.entry(row.text(), row.number()))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private List<DeadLetter> all(List<UUID> ids) {
        return ids.stream().flatMap(id -> find(id).stream()).toList();
    }

    private static DeadLetter read(Row row) {
        return new DeadLetter(
                row.uuid(),
                new DeadLetter.Address(
                        row.uuid(),
                        row.flag(),
                        row.text(),
                        row.text(),
                        row.text(),
                        row.text(),
                        row.uuidOrNull(),
                        row.textOrNull(),
                        row.textOrNull()),
                Columns.failure(row),
                Columns.envelope(row));
    }
}
