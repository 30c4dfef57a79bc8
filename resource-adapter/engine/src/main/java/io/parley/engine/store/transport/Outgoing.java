package io.parley.engine.store.transport;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.Stamps;
import io.parley.engine.store.Columns;
import io.parley.engine.store.Database;
import io.parley.engine.store.EnvelopeArrays;
import io.parley.engine.store.Statements;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One side's part of the transmission queue, many messages at a time. A range ends before its second number. */
public record Outgoing(Statements sql, Database database) {
    private static final int MAX_MESSAGES = 500;
    private static final int MESSAGE_OVERHEAD = 256;
    private static final String RANGE =
            " FROM parley.transmission WHERE handle = ? AND sequence_number >= ? AND sequence_number < ?"
                    + " ORDER BY handle, sequence_number FETCH FIRST ? ROWS ONLY";

    private static final String INSERT = "INSERT INTO parley.transmission (handle, stamp, " + Columns.ENVELOPE + ")";
    private static final String INSERT_ONE = INSERT + " VALUES (?, ?, " + Columns.ENVELOPE_MARKS + ")";
    private static final String INSERT_RUN =
            INSERT + " SELECT ?::uuid, ?::bigint, e.* FROM unnest(" + EnvelopeArrays.MARKS + ") e";

    /** A message without its content. */
    public record Stub(
            long sequence,
            long stamp,
            long bodyLength,
            @Nullable UUID chunksId,
            int headersLength) {}

    /** A message with its {@linkplain Stamps stamp}. */
    public record Stamped(long stamp, Envelope envelope) {}

    public void insert(UUID handle, List<Envelope> envelopes) {
        long stamp = Stamps.fresh();
        Consumer<Envelope> one = envelope -> sql.write(INSERT_ONE, Columns.values(envelope, handle, stamp));
        if (database == Database.DERBY) {
            envelopes.forEach(one);
        } else {
            EnvelopeArrays.write(
                    sql, envelopes, one, run -> sql.write(INSERT_RUN, EnvelopeArrays.values(run, handle, stamp)));
        }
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
        if (database == Database.DERBY) {
            messages.forEach(message -> sql.write(
                    "DELETE FROM parley.transmission WHERE handle = ? AND sequence_number = ?",
                    handle,
                    message.sequence));
        } else if (!messages.isEmpty()) {
            sql.write(
                    "DELETE FROM parley.transmission WHERE handle = ? AND sequence_number BETWEEN ? AND ?",
                    handle,
                    messages.get(0).sequence,
                    messages.get(messages.size() - 1).sequence);
        }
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
