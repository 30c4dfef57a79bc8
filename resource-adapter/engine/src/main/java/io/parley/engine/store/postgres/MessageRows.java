package io.parley.engine.store.postgres;

import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.Columns;
import io.parley.engine.store.Statements;
import java.util.List;
import java.util.UUID;

/** The statements that put messages into their table, and keep a side's markers in step. */
record MessageRows(Statements sql) {
    private static final String INSERT = "INSERT INTO parley.message (handle, is_error, " + Columns.MESSAGE + ") ";
    private static final String ONE =
            INSERT + "VALUES (?, ?, ?, nextval('parley.arrival_order'), 0, 0, false, " + Columns.ENVELOPE_MARKS + ")";
    private static final String MANY = INSERT
            + "SELECT ?, e, p, nextval('parley.arrival_order'), 0, 0, false, " + Columns.ENVELOPE
            + " FROM unnest(?::boolean[], ?::bigint[], " + EnvelopeArrays.MARKS + ") AS m (e, p, " + Columns.ENVELOPE
            + ")";

    void insert(UUID handle, long place, Envelope envelope) {
        sql.write(ONE, Columns.values(envelope, handle, envelope.payload().isError(), place));
    }

    /** Inserts messages from the peer, in this order. */
    void insertAll(UUID handle, List<Envelope> envelopes) {
        EnvelopeArrays.write(sql, envelopes, envelope -> insert(handle, Columns.place(envelope), envelope), some -> {
            var errors = new boolean[some.size()];
            for (int i = 0; i < errors.length; i++) {
                errors[i] = some.get(i).payload().isError();
            }
            sql.write(
                    MANY,
                    EnvelopeArrays.values(
                            some,
                            handle,
                            errors,
                            some.stream().mapToLong(Columns::place).toArray()));
        });
    }

    void restore(UUID handle, StoredMessage message) {
        StoredMessage.Attempts attempts = message.attempts();
        sql.write(
                INSERT + "VALUES (?, ?, ?, ?, ?, ?, ?, " + Columns.ENVELOPE_MARKS + ")",
                Columns.values(
                        message.envelope(),
                        handle,
                        message.payload().isError(),
                        message.place(),
                        message.arrival(),
                        attempts.failed(),
                        attempts.heldUntil(),
                        attempts.recorded()));
    }

    void settle(Endpoint side, long now, boolean thorough) {
        Endpoint.Counters counters = side.counters();
        sql.write(
                "SELECT parley.settle(?, ?, ?, ?, ?, ?, ?, ?)",
                side.handle(),
                counters.send(),
                counters.receive(),
                counters.outOfBand(),
                side.queueId(),
                side.terms().priority(),
                now,
                thorough);
    }
}
