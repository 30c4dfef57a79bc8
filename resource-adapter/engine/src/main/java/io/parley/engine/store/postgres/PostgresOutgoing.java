package io.parley.engine.store.postgres;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.MessageStamps;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.transport.OutgoingMessages;
import java.util.List;
import java.util.UUID;

/** Inserts and deletes many messages with one statement. */
final class PostgresOutgoing extends OutgoingMessages {
    private static final String INSERT_RUN =
            INSERT + " SELECT ?::uuid, ?::bigint, e.* FROM unnest(" + EnvelopeArrays.MARKS + ") e";

    PostgresOutgoing(Statements sql) {
        super(sql);
    }

    @Override
    public void insert(UUID handle, List<Envelope> envelopes) {
        long stamp = MessageStamps.fresh();
        EnvelopeArrays.write(
                sql,
                envelopes,
                envelope -> envelope,
                envelope -> insertOne(handle, stamp, envelope),
                run -> sql.write(INSERT_RUN, EnvelopeArrays.values(run, handle, stamp)));
    }

    @Override
    public void delete(UUID handle, List<Stub> messages) {
        if (!messages.isEmpty()) {
            sql.write(
                    "DELETE FROM parley.transmission WHERE handle = ? AND sequence_number BETWEEN ? AND ?",
                    handle,
                    messages.get(0).sequence(),
                    messages.get(messages.size() - 1).sequence());
        }
    }
}
