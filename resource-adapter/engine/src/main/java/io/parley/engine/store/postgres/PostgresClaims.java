package io.parley.engine.store.postgres;

import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.messages.Claim.Outcome;
import io.parley.engine.store.messages.Claim.Request;
import io.parley.engine.store.messages.MessageRows.GroupReader;
import io.parley.engine.store.messages.MessageRows.Taken;
import io.parley.engine.store.messages.MessageRows.Wanted;
import io.parley.engine.store.messages.Routines;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The statements that lock a group in order to receive from it. */
record PostgresClaims(StoreTransaction transaction, Vacuum vacuum, int lockWait, LongConsumer sawCatalog)
        implements Routines {

    private static final String TAKE_SEVERAL =
            "SELECT w.item::integer, t.* FROM unnest(?::uuid[], ?, ?::uuid[], ?, ?, ?, ?)"
                    + " WITH ORDINALITY w (handle, passed, group_id, state, out_of_band, place, with_side, item),"
                    + " parley.take(w.passed, w.handle, w.group_id, w.state, w.out_of_band, w.place, w.with_side, ?, ?, ?) t";
    private static final String FOUND = "SELECT outcome, has_others, (m).handle IS NOT NULL, (e).handle IS NOT NULL, "
            + PostgresSides.ROW + ", NULL, "
            + Columns.of("(m)", Columns.MESSAGE);
    private static final String CLAIM = FOUND + " FROM parley.claim(?, ?, ?, ?, ?, ?, ?, ?)";
    private static final String CLAIM_OR_NOTHING = FOUND + " FROM parley.claim_or_nothing(?, ?, ?, ?, ?, ?, ?, ?)";

    /** The first row has the outcome, and the side that was named. Each of the others has one of its messages. */
    private record Found(
            Outcome outcome,
            boolean hasOthers,
            @Nullable StoredSide side,
            @Nullable StoredMessage message) {}

    @Override
    public <T> Optional<T> call(
            String name, StoredSide side, long version, Function<Row, T> reader, @Nullable Object[] values) {
        Object[] passed = {PostgresSides.passed(side)};
        Optional<T> row =
                sql().first("SELECT * FROM " + Routines.text(name, values), reader, Columns.joined(passed, values));
        row.ifPresent(any -> wrote(version, 1));
        return row;
    }

    List<Taken> take(Request request, List<Wanted> wanted) {
        if (wanted.size() == 1) {
            return take(request, wanted.get(0)).stream().toList();
        }
        List<Taken> taken = takeSeveral(request, wanted);
        if (!taken.isEmpty()) {
            wrote(request.catalogVersion(), taken.size());
        }
        return taken;
    }

    /** A function has found the definitions at this version, and has left so many dead rows of messages. */
    private void wrote(long version, int messages) {
        sql().countWrite();
        sawCatalog.accept(version);
        countDeleted(messages);
    }

    private List<Taken> takeSeveral(Request request, List<Wanted> wanted) {
        List<StoredSide> sides = wanted.stream().map(Wanted::side).toList();
        var withSides = new boolean[wanted.size()];
        for (int i = 0; i < withSides.length; i++) {
            withSides[i] = wanted.get(i).withSide();
        }
        return sql().query(
                        TAKE_SEVERAL,
                        row -> Columns.taken(row, wanted.get(row.integer() - 1)),
                        Columns.array(sides.stream().map(StoredSide::handle).toList()),
                        sides.stream().mapToLong(PostgresSides::passed).toArray(),
                        Columns.array(
                                sides.stream().map(side -> side.group().id()).toList()),
                        sides.stream()
                                .map(side -> side.standing().state().name())
                                .toArray(String[]::new),
                        sides.stream()
                                .mapToLong(side -> side.counters().outOfBand())
                                .toArray(),
                        wanted.stream().mapToLong(Wanted::place).toArray(),
                        withSides,
                        request.queueId(),
                        request.catalogVersion(),
                        request.now());
    }

    /**
     * Only a subtransaction can give a lock back, and one that succeeds burdens every other session until the commit. So
     * it is for a claim that has to wait for its group, and for the first of a transaction that may wait for messages.
     */
    Claim claim(Request request, UUID groupId, @Nullable UUID handle, Duration wait, GroupReader reader) {
        boolean tentative = !wait.isZero()
                || (request.receiver() == Claim.Receiver.WAITING_RECEIVE && !transaction.holdsAnyGroup());
        List<Found> rows = sql().query(
                        tentative ? CLAIM_OR_NOTHING : CLAIM,
                        PostgresClaims::found,
                        groupId,
                        handle,
                        request.queueId(),
                        request.catalogVersion(),
                        request.now(),
                        request.toRead(),
                        wait.isZero() ? lockWait : PostgresSession.millis(wait),
                        wait.isZero());
        Found first = rows.get(0);
        if (first.outcome != Outcome.CLAIMED) {
            transaction.forgetReads();
            return Claim.nothing(first.outcome);
        }
        sawCatalog.accept(request.catalogVersion());
        List<StoredMessage> messages =
                rows.stream().map(Found::message).filter(Objects::nonNull).toList();
        return Claim.of(
                reader.read(first.side == null ? null : Inbox.of(first.side, messages), first.hasOthers),
                first.hasOthers);
    }

    Optional<Outcome> refusal(Request request) {
        transaction.forgetReads();
        return sql()
                .query(
                        "SELECT r FROM parley.refusal(?) r WHERE r IS NOT NULL",
                        row -> row.constant(Outcome.class),
                        request.catalogVersion())
                .stream()
                .findFirst();
    }

    void countDeleted(int messages) {
        vacuum.count(messages);
    }

    private static Found found(Row row) {
        Outcome outcome = row.constant(Outcome.class);
        boolean hasOthers = row.flag();
        boolean isMessage = row.flag();
        if (row.flag()) {
            return new Found(outcome, hasOthers, Columns.side(row), null);
        }
        row.skip(Columns.SIDE_COLUMNS);
        return new Found(outcome, hasOthers, null, isMessage ? Columns.message(row) : null);
    }

    private Statements sql() {
        return transaction.sql();
    }
}
