package io.parley.engine.store.messages;

import static io.parley.engine.model.StoredMessage.PEER_ERROR_PLACE;

import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.BackendSession;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.jdbc.Statements;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements on a side's messages that standard SQL can say, each on one range of the primary key. */
public abstract class PlainMessageRows implements MessageRows {
    private static final String NEW_ROW = "(?, ?, ?, ?, ?, ?, 0, 0, false, " + Columns.ENVELOPE_MARKS + ")";
    private static final String INSERT =
            "INSERT INTO parley.message (handle, queue_id, priority, " + Columns.MESSAGE + ") VALUES " + NEW_ROW;
    private static final String BETWEEN =
            " FROM parley.message /*key=message_pk*/ WHERE handle = ? AND place >= ? AND place < ? AND arrival < ?";
    private static final String FIRST = " ORDER BY handle, place FETCH FIRST ? ROWS ONLY";
    private static final String RANGE = "SELECT " + Columns.MESSAGE + BETWEEN + " ORDER BY handle, place";
    private static final String FIRST_OF_RANGE = "SELECT " + Columns.MESSAGE + BETWEEN + FIRST;
    private static final String FRONT = "SELECT handle, place, due, arrival" + BETWEEN + " AND due <= ?" + FIRST;

    /** What only a side's holder writes is committed, or the holder's own, whenever it arrived. */
    private static final long ANY_ARRIVAL = Long.MAX_VALUE;

    protected final StoreTransaction transaction;
    protected final Statements sql;

    protected PlainMessageRows(StoreTransaction transaction) {
        this.transaction = transaction;
        this.sql = transaction.sql();
    }

    /** The arrival from which a read could show what a side's peer has yet to commit. */
    protected long horizon(UUID handle) {
        return ANY_ARRIVAL;
    }

    /** False where it is known without a statement that the peer has sent no Error. */
    protected boolean mayHaveError(StoredSide side) {
        return true;
    }

    /** Inserts rows, so many with each statement. The function gives each one's arrival, by its position. */
    protected final void insert(StoredSide to, List<NewRow> rows, int perStatement, IntToLongFunction arrival) {
        for (int start = 0; start < rows.size(); start += perStatement) {
            int count = Math.min(perStatement, rows.size() - start);
            List<@Nullable Object> values = new ArrayList<>();
            for (int i = start; i < start + count; i++) {
                Collections.addAll(values, values(to, rows.get(i), arrival.applyAsLong(i)));
            }
            sql.write(count == 1 ? INSERT : INSERT + (", " + NEW_ROW).repeat(count - 1), values.toArray());
        }
    }

    private static @Nullable Object[] values(StoredSide to, NewRow row, long arrival) {
        return Columns.values(
                row.envelope(), to.handle(), to.queueId(), to.terms().priority(), row.place(), arrival, row.due());
    }

    /** Has the reader read a group that has just been locked, and the side with this handle if one is given. */
    protected final Claim read(
            Claim.Request request,
            UUID groupId,
            @Nullable UUID handle,
            Function<UUID, Optional<StoredSide>> sides,
            GroupReader reader) {
        return Claim.of(
                handle == null
                        ? reader.read(null, true)
                        : sides.apply(handle)
                                .filter(side -> groupId.equals(side.groupId()) && side.queueId() == request.queueId())
                                .map(side -> reader.read(inbox(side, request.toRead()), true))
                                .orElse(List.of()),
                true);
    }

    @Override
    public Optional<Claim.Outcome> refusal(Claim.Request request) {
        transaction.forgetReads();
        return refusalAsRead(request);
    }

    /** The same, by what this operation has read already. */
    protected final Optional<Claim.Outcome> refusalAsRead(Claim.Request request) {
        BackendSession session = transaction.session();
        if (!session.isReadCommitted()) {
            return Optional.of(Claim.Outcome.WRONG_ISOLATION);
        }
        long version =
                session.catalogVersion().orElse(transaction.catalog().known().version());
        return version == request.catalogVersion() ? Optional.empty() : Optional.of(Claim.Outcome.STALE);
    }

    @Override
    public List<IndexPage.Entry> fronts(UUID groupId, long now) {
        return transaction.sides().inGroup(groupId).stream()
                .flatMap(side -> fronts(side, now))
                .toList();
    }

    /** The same for one side, which has been read with its signal. */
    protected final Stream<IndexPage.Entry> fronts(StoredSide side, long now) {
        long next = side.counters().receive();
        long horizon = horizon(side.handle());
        return Stream.of(
                        front(side, next, next + 1, horizon, now),
                        side.signal() == null ? null : front(side, PEER_ERROR_PLACE, 0, horizon, now),
                        side.counters().outOfBand() == 0
                                ? null
                                : front(side, Long.MIN_VALUE, PEER_ERROR_PLACE, ANY_ARRIVAL, now))
                .flatMap(Stream::ofNullable);
    }

    private IndexPage.@Nullable Entry front(StoredSide side, long from, long until, long horizon, long now) {
        return sql.first(FRONT, row -> Columns.entry(row).of(side), side.handle(), from, until, horizon, now, 1)
                .orElse(null);
    }

    @Override
    public Inbox inbox(StoredSide side, int max) {
        UUID handle = side.handle();
        long horizon = horizon(handle);
        long next = side.counters().receive();
        List<StoredMessage> found = new ArrayList<>();
        // The Error first, or it could be seen without the messages that committed with it.
        if (mayHaveError(side)) {
            found.addAll(sql.query(RANGE, Columns::message, handle, PEER_ERROR_PLACE, 0L, horizon));
        }
        found.addAll(sql.query(RANGE, Columns::message, handle, next, next + max, horizon));
        if (side.counters().outOfBand() > 0) {
            long retried = StoredMessage.END_OF_RETRY_PLACES;
            found.addAll(sql.query(RANGE, Columns::message, handle, retried, PEER_ERROR_PLACE, ANY_ARRIVAL));
            found.addAll(
                    sql.query(FIRST_OF_RANGE, Columns::message, handle, Long.MIN_VALUE, retried, ANY_ARRIVAL, max));
        }
        return Inbox.of(side, found);
    }

    @Override
    public List<StoredMessage> range(UUID handle, long from, int count) {
        return sql.query(RANGE, Columns::message, handle, from, from + count, horizon(handle));
    }

    @Override
    public void update(UUID handle, StoredMessage message) {
        StoredMessage.Attempts attempts = message.attempts();
        sql.write(
                "UPDATE parley.message SET due = ?, attempts = ?, held_until = ?, has_failure = ?"
                        + " WHERE handle = ? AND place = ?",
                message.due(),
                attempts.failed(),
                attempts.heldUntil(),
                attempts.recorded(),
                handle,
                message.place());
    }

    @Override
    public void delete(UUID handle, List<StoredMessage> messages) {
        for (StoredMessage message : messages) {
            sql.write("DELETE FROM parley.message WHERE handle = ? AND place = ?", handle, message.place());
        }
    }
}
