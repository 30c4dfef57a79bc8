package io.parley.engine.store.postgres;

import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.dispatch.Position;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.messages.MessageRows;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Messages on PostgreSQL. All but the inserts are calls of the functions in the schema. */
record PostgresMessageRows(Statements sql, PostgresSides sides, PostgresClaims claims, PostgresIndex index)
        implements MessageRows {

    private static final String INSERT =
            "INSERT INTO parley.message (handle, queue_id, priority, " + Columns.MESSAGE + ") ";
    private static final String ONE = INSERT + "VALUES (?, ?, ?, ?, nextval('parley.arrival_order'), ?, 0, 0, false, "
            + Columns.ENVELOPE_MARKS + ")";
    private static final String MANY = INSERT + "SELECT ?, ?, ?, p, nextval('parley.arrival_order'), d, 0, 0, false, "
            + Columns.ENVELOPE + " FROM unnest(?::bigint[], ?::bigint[], " + EnvelopeArrays.MARKS + ") AS m (p, d, "
            + Columns.ENVELOPE + ")";
    private static final String SEND = "SELECT * FROM parley.send(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";

    @Override
    public void insert(StoredSide to, List<NewRow> rows, LongConsumer firstArrival) {
        sides.forgetHoldings(to.handle());
        sql.defer(ONE + " RETURNING arrival", row -> firstArrival.accept(row.number()), values(to, rows.get(0)));
        EnvelopeArrays.write(
                sql,
                rows.subList(1, rows.size()),
                NewRow::envelope,
                row -> sql.write(ONE, values(to, row)),
                some -> sql.write(
                        MANY,
                        EnvelopeArrays.values(
                                some.stream().map(NewRow::envelope).toList(),
                                to.handle(),
                                to.queueId(),
                                to.terms().priority(),
                                some.stream().mapToLong(NewRow::place).toArray(),
                                some.stream().mapToLong(NewRow::due).toArray())));
    }

    private static @Nullable Object[] values(StoredSide to, NewRow row) {
        return Columns.values(
                row.envelope(), to.handle(), to.queueId(), to.terms().priority(), row.place(), row.due());
    }

    @Override
    public Optional<Sent> sendIfUnchanged(
            StoredSide from, StoredSide to, Payload payload, long catalogVersion, long now) {
        @Nullable Object[] values = Columns.ofSend(from, to, catalogVersion, now, payload, PostgresSides.passed(from));
        Optional<Sent> sent = sql.first(SEND, row -> new Sent(row.number(), row.number()), values)
                .filter(found -> found.arrival() > 0);
        sent.ifPresent(found -> {
            sql.countWrite();
            sides.remember(
                    from.afterSending((int) (found.place() + 1 - from.counters().send())));
        });
        return sent;
    }

    @Override
    public List<Taken> take(Claim.Request request, List<Wanted> wanted) {
        return claims.take(request, wanted);
    }

    @Override
    public Claim claim(Claim.Request request, UUID groupId, @Nullable UUID handle, Duration wait, GroupReader reader) {
        return claims.claim(request, groupId, handle, wait, reader);
    }

    @Override
    public Optional<Claim.Outcome> refusal(Claim.Request request) {
        return claims.refusal(request);
    }

    @Override
    public List<IndexPage.Entry> fronts(UUID groupId, long now) {
        return index.fronts(groupId, now);
    }

    @Override
    public Inbox inbox(StoredSide side, int max) {
        String query = "SELECT " + Columns.MESSAGE + " FROM parley.inbox(?, ?, ?)";
        return Inbox.of(
                side,
                sql.query(
                        query, Columns::message, side.handle(), side.counters().receive(), max));
    }

    @Override
    public List<StoredMessage> range(UUID handle, long from, int count) {
        String query = "SELECT " + Columns.MESSAGE + " FROM parley.messages_between(?, ?, ?)";
        return sql.query(query, Columns::message, handle, from, from + count - 1);
    }

    @Override
    public void update(UUID handle, StoredMessage message) {
        StoredMessage.Attempts attempts = message.attempts();
        sql.write(
                "SELECT parley.update_message(?, ?, ?, ?, ?, ?)",
                handle,
                message.place(),
                message.due(),
                attempts.failed(),
                attempts.heldUntil(),
                attempts.recorded());
    }

    @Override
    public void delete(UUID handle, List<StoredMessage> messages) {
        MessageRows.forEachRun(
                messages, (from, to) -> sql.write("SELECT parley.delete_messages(?, ?, ?)", handle, from, to));
        claims.countDeleted(messages.size());
    }

    @Override
    public void settle(StoredSide before, StoredSide after, long plainUntil) {
        sides.store(before, after, plainUntil);
    }

    @Override
    public List<IndexPage> readAhead(List<Position> positions, long now, int max) {
        return index.readAhead(positions, now, max);
    }

    @Override
    public List<Level> levels(long now) {
        return sql.query("SELECT * FROM parley.levels(?)", Columns::level, now);
    }

    @Override
    public long nextArrival() {
        return sql.first("SELECT nextval('parley.arrival_order')", Row::number).orElseThrow();
    }
}
