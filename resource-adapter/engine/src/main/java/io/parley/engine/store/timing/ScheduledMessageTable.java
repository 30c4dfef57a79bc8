package io.parley.engine.store.timing;

import io.parley.engine.model.ScheduledMessage;
import io.parley.engine.store.Columns;
import io.parley.engine.store.Endpoints;
import io.parley.engine.store.Row;
import io.parley.engine.store.Sql;
import io.parley.engine.store.SqlFailures;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The named messages. A row's lock is the conversation group with its id, which exists only while it is held. */
public record ScheduledMessageTable(Sql sql, Endpoints endpoints) {
    private static final String COLUMNS = "id, name, from_service, to_service, contract_name, " + Columns.ENVELOPE;

    /** Locks rows, whether or not they exist. Returns those that it got, which are all if it waits. */
    public Set<UUID> lock(Collection<UUID> ids, boolean wait) {
        return endpoints.lockIds(ids, wait);
    }

    public void insert(ScheduledMessage message) {
        sql.insert(
                "parley.scheduled_message",
                COLUMNS,
                Columns.values(
                        message.envelope(),
                        message.id(),
                        message.name(),
                        message.fromService(),
                        message.toService(),
                        message.contract()));
    }

    public Optional<ScheduledMessage> find(UUID id) {
        return sql.first(
                "SELECT " + COLUMNS + " FROM parley.scheduled_message WHERE id = ?",
                row -> new ScheduledMessage(
                        row.uuid(), row.text(), row.text(), row.text(), row.text(), Columns.envelope(row)),
                id);
    }

    /** Throws if it is no longer as it was read, as only a transaction with an old snapshot can find. */
    public void delete(ScheduledMessage message) {
        String delete = "DELETE FROM parley.scheduled_message WHERE id = ? AND sequence_number + 0 = ?";
        if (sql.update(delete, message.id(), message.envelope().sequence()) == 0) {
            throw SqlFailures.deadlock(null);
        }
    }

    /** The ids of the first that are due by a time, in order. */
    public List<UUID> dueBy(long time, int max) {
        return sql.query("""
                SELECT id FROM parley.scheduled_message /*index=scheduled_message_by_time*/
                WHERE not_before <= ? ORDER BY not_before, sequence_number FETCH FIRST ? ROWS ONLY""", Row::uuid, time, max);
    }

    public Optional<Long> nextDueAfter(long time) {
        return sql.first("""
                SELECT not_before FROM parley.scheduled_message /*index=scheduled_message_by_time*/
                WHERE not_before > ? ORDER BY not_before FETCH FIRST ROW ONLY""", Row::number, time);
    }
}
