package io.parley.engine.store.transport;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.MessageStamps;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Statements;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One side's part of the transmission queue, many messages at a time. A range ends before its second number. */
public class OutgoingMessages {
    private static final int MAX_MESSAGES = 500;
    private static final int MESSAGE_OVERHEAD = 256;
    private static final String RANGE =
            " FROM parley.transmission WHERE handle = ? AND sequence_number >= ? AND sequence_number < ?"
                    + " ORDER BY handle, sequence_number FETCH FIRST ? ROWS ONLY";

    protected static final String INSERT = "INSERT INTO parley.transmission (handle, stamp, " + Columns.ENVELOPE + ")";
    private static final String INSERT_ONE = INSERT + " VALUES (?, ?, " + Columns.ENVELOPE_MARKS + ")";

    /** A message without its content. */
    public record Stub(
            long sequence,
            long stamp,
            long bodyLength,
            @Nullable UUID chunksId,
            int headersLength) {}

    /** A message with its {@linkplain MessageStamps stamp}. */
    public record Stamped(long stamp, Envelope envelope) {}

    protected final Statements sql;

    /** Writes row by row, by whole key, which suits any database. */
    public OutgoingMessages(Statements sql) {
        this.sql = sql;
    }

    public void insert(UUID handle, List<Envelope> envelopes) {
        long stamp = MessageStamps.fresh();
        envelopes.forEach(envelope -> insertOne(handle, stamp, envelope));
    }

    public List<Stub> stubs(UUID handle, long from, long to) {
        return sql.query(
                "SELECT sequence_number, stamp, body_length, body_id, COALESCE(LENGTH(headers), 0)" + RANGE,
                row -> new Stub(row.number(), row.number(), row.number(), row.uuidOrNull(), row.integer()),
                handle,
                from,
                to,
                MAX_MESSAGES);
    }

    /** The first message of the range, and as many more as make about this many bytes with it. */
    public List<Stamped> batch(UUID handle, long from, long to, int bytes) {
        int count = to - from == 1 ? 1 : fitting(stubs(handle, from, to), bytes);
        return count == 0
                ? List.of()
                : sql.query(
                        "SELECT stamp, " + Columns.ENVELOPE + RANGE,
                        row -> new Stamped(row.number(), Columns.envelope(row)),
                        handle,
                        from,
                        to,
                        count);
    }

    /** Deletes what one call of {@link #stubs} gave. */
    public void delete(UUID handle, List<Stub> messages) {
        messages.forEach(message -> sql.write(
                "DELETE FROM parley.transmission WHERE handle = ? AND sequence_number = ?", handle, message.sequence));
    }

    protected final void insertOne(UUID handle, long stamp, Envelope envelope) {
        sql.write(INSERT_ONE, Columns.values(envelope, handle, stamp));
    }

    private static int fitting(List<Stub> stubs, int bytes) {
        long total = 0;
        int count = 0;
        for (Stub stub : stubs) {
            total += stub.bodyLength + 3L * stub.headersLength + MESSAGE_OVERHEAD;
            if (count > 0 && total > bytes) {
                break;
            }
            count++;
        }
        return count;
    }
}
