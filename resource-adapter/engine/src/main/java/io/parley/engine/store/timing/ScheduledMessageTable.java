package io.parley.engine.store.timing;

import io.parley.BrokerException;
import io.parley.engine.model.ScheduledMessage;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.sides.Sides;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The named messages. A row's lock is the conversation group with its id, which exists only while it is held. */
public record ScheduledMessageTable(Sql sql, Sides sides) {
    private static final String COLUMNS = "id, name, from_service, to_service, contract_name, " + Columns.ENVELOPE;

    /** A message's place in the order of sending, and its key. */
    public record Due(
            UUID id, long time, long sequence, @Nullable String key) {}

    /** Locks rows, whether or not they exist. Returns those that it got, which are all if it waits. */
    public Set<UUID> lock(Collection<UUID> ids, boolean wait) {
        return sides.lockIds(ids, wait);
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

    /** Throws if there is such a row that this transaction's snapshot does not show. A primary key sees them all. */
    public void requireAbsent(UUID id) {
        try {
            sql.update("""
                    INSERT INTO parley.scheduled_message (id, name, from_service, to_service, contract_name,
                        sequence_number, enqueued_at, not_before, type_name, body_length)
                    VALUES (?, '', '', '', '', 0, 0, 0, '', 0)""", id);
        } catch (BrokerException e) {
            throw e.getCause() instanceof SQLException cause && SqlFailures.breaksConstraint(cause)
                    ? SqlFailures.deadlock(cause)
                    : e;
        }
        sql.update("DELETE FROM parley.scheduled_message WHERE id = ?", id);
    }

    /** The next that are due by a time, in order. Two ranges, so that many with one time are not read again for each page. */
    public List<Due> dueAfter(Due last, long time, int max) {
        List<Due> sameTime = due("not_before = ? AND sequence_number > ?", last.time, last.sequence, max);
        return sameTime.isEmpty() ? due("not_before > ? AND not_before <= ?", last.time, time, max) : sameTime;
    }

    public List<Due> dueBy(long time, int max) {
        return due("not_before <= ?", time, max);
    }

    private List<Due> due(String condition, Object... values) {
        return sql.query(
                "SELECT id, not_before, sequence_number, message_key FROM parley.scheduled_message"
                        + " /*index=scheduled_message_by_time*/ WHERE " + condition
                        + " ORDER BY not_before, sequence_number FETCH FIRST ? ROWS ONLY",
                row -> new Due(row.uuid(), row.number(), row.number(), row.textOrNull()),
                values);
    }

    public Optional<Long> nextDueAfter(long time) {
        return sql.first("""
                SELECT not_before FROM parley.scheduled_message /*index=scheduled_message_by_time*/
                WHERE not_before > ? ORDER BY not_before FETCH FIRST ROW ONLY""", Row::number, time);
    }
}
