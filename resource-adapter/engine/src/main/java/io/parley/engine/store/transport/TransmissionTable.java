package io.parley.engine.store.transport;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Trace;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The transmission queue: messages that have been sent and not delivered, under the sender's handle. */
public record TransmissionTable(Sql sql) {
    /** A side that has messages here, and why. */
    public record Waiting(
            UUID handle,
            String status,
            String farService,
            @Nullable UUID farBroker,
            boolean farIsLocal,
            int priority,
            long expiresAt) {}

    /** How many sides a walk gives at a time. */
    public static final int PAGE = 200;

    public List<Envelope> first(UUID handle, int max) {
        return sql.query(
                "SELECT " + Columns.ENVELOPE + " FROM parley.transmission WHERE handle = ?"
                        + " ORDER BY handle, sequence_number FETCH FIRST ? ROWS ONLY",
                Columns::envelope,
                handle,
                max);
    }

    public void delete(UUID handle, Envelope envelope) {
        sql.write(
                "DELETE FROM parley.transmission WHERE handle = ? AND sequence_number = ?",
                handle,
                envelope.sequence());
    }

    /** Keeps a message's number in its dialog, and nothing else of it. */
    public void replaceByGap(UUID handle, Envelope envelope) {
        sql.write(
                "UPDATE parley.transmission SET " + Columns.PAYLOAD_ASSIGNMENTS
                        + " WHERE handle = ? AND sequence_number = ?",
                Columns.joined(Columns.values(envelope.payload().gap()), handle, envelope.sequence()));
    }

    public void insertStatus(UUID handle, String status) {
        sql.write("INSERT INTO parley.transmission_status (handle, status) VALUES (?, ?)", handle, status);
    }

    public void updateStatus(UUID handle, String status) {
        if (!status.isEmpty()) {
            Trace.TRANSMISSION.emit("Held", Handles.conversationId(handle), handle, status);
        }
        sql.write("UPDATE parley.transmission_status SET status = ? WHERE handle = ?", status, handle);
    }

    public void deleteStatus(UUID handle) {
        sql.write("DELETE FROM parley.transmission_status WHERE handle = ?", handle);
    }

    public Optional<String> status(UUID handle) {
        return sql.first("SELECT status FROM parley.transmission_status WHERE handle = ?", Row::text, handle);
    }

    /** The next page of a walk in the order of handles. */
    public List<Waiting> waitingAfter(UUID after) {
        return walk("", after, PAGE);
    }

    /** The same for the sides that have no peer in this broker. */
    public List<Waiting> remoteAfter(UUID after, int max) {
        return walk(" AND e.far_is_local = false", after, max);
    }

    private List<Waiting> walk(String condition, UUID after, int max) {
        return sql.query(
                """
                SELECT s.handle, s.status, e.far_service, e.far_broker, e.far_is_local, e.priority, e.expires_at
                FROM /*in order*/
                parley.transmission_status s, parley.side e /*key=side_pk*/
                WHERE e.handle = s.handle AND s.handle > ?""" + condition + " ORDER BY s.handle FETCH FIRST ? ROWS ONLY",
                row -> new Waiting(
                        row.uuid(), row.text(), row.text(), row.uuidOrNull(), row.flag(), row.integer(), row.number()),
                after,
                max);
    }
}
