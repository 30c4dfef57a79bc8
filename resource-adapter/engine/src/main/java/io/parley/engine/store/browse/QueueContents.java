package io.parley.engine.store.browse;

import io.parley.MessageTypes;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Looks into queues without locking or waiting. */
public record QueueContents(Sql sql) {
    static final List<String> UNSEEN_TYPES = List.of(Payload.CLOSE_REQUEST.type(), Payload.GAP);

    /**
     * Of {@code message m}: true unless it is a timer or an expiry Error whose time, the parameter, has yet to come, or
     * the end of a channel's dialog or a gap, which no application gets.
     */
    public static final String HAS_ARRIVED =
            "(m.place >= 0 OR m.not_before <= ?) AND m.type_name NOT IN ('" + String.join("', '", UNSEEN_TYPES) + "')";

    /** A message in a queue, and the side that it is for. */
    public record Waiting(UUID handle, StoredMessage message) {}

    /** When a side's timer is due, if it has one that has yet to fire. */
    public Optional<Long> timerAfter(UUID handle, long now) {
        return sql.first(
                "SELECT not_before FROM parley.message WHERE handle = ? AND place < 0 AND type_name = ? AND not_before > ?",
                Row::number,
                handle,
                MessageTypes.DIALOG_TIMER,
                now);
    }

    public Optional<StoredMessage> find(UUID handle, long place) {
        return sql.first(
                "SELECT " + Columns.MESSAGE + " FROM parley.message WHERE handle = ? AND place = ?",
                Columns::message,
                handle,
                place);
    }

    /** The lowest sequence number that waits under a handle; 0 if none does. */
    public long firstPlace(UUID handle) {
        return sql.first("SELECT MIN(place) FROM parley.message WHERE handle = ? AND place >= 0", Row::number, handle)
                .orElse(0L);
    }
}
