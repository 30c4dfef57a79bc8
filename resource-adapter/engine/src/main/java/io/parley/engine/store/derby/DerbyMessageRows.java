package io.parley.engine.store.derby;

import static io.parley.engine.model.StoredMessage.PEER_ERROR_PLACE;

import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.Claim;
import io.parley.engine.store.Claim.Outcome;
import io.parley.engine.store.Claim.Request;
import io.parley.engine.store.Columns;
import io.parley.engine.store.MessageRows;
import io.parley.engine.store.Statements;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.dispatch.Page;
import io.parley.engine.store.dispatch.Position;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Messages on Derby. Reads take no locks, and leave out what other transactions have yet to commit. */
final class DerbyMessageRows implements MessageRows {

    private static final String INSERT = "INSERT INTO parley.message (handle, queue_id, priority, " + Columns.MESSAGE
            + ") VALUES (?, ?, ?, ?, ?, ?, 0, 0, false, " + Columns.ENVELOPE_MARKS + ")";
    private static final String BETWEEN = " FROM parley.message --DERBY-PROPERTIES constraint=MESSAGE_PK\n"
            + "WHERE handle = ? AND place >= ? AND place < ? AND arrival < ?";
    private static final String FIRST = " ORDER BY handle, place FETCH FIRST ? ROWS ONLY";
    private static final String RANGE = "SELECT " + Columns.MESSAGE + BETWEEN;
    private static final String FRONT = "SELECT handle, place, due, arrival" + BETWEEN + " AND due <= ?" + FIRST;

    /** What only a side's holder writes is committed, or the holder's own, whenever it arrived. */
    private static final long ANY_ARRIVAL = Long.MAX_VALUE;

    private final Shared shared;
    private final StoreTransaction transaction;
    private final Statements sql;
    private final DerbyLocks locks;
    private final DerbyEndpoints endpoints;
    private final DerbyIndex index;

    DerbyMessageRows(Shared shared, StoreTransaction transaction, DerbyLocks locks, DerbyEndpoints endpoints) {
        this.shared = shared;
        this.transaction = transaction;
        this.sql = transaction.sql();
        this.locks = locks;
        this.endpoints = endpoints;
        this.index = new DerbyIndex(sql, endpoints, this::horizon);
    }

    @Override
    public void insert(Endpoint to, List<NewRow> rows, LongConsumer firstArrival) {
        long arrival;
        synchronized (shared.mutex) {
            locks.requireOpen();
            arrival = shared.appends.begin(transaction, to.handle(), rows.size());
        }
        firstArrival.accept(arrival);
        int priority = to.terms().priority();
        for (NewRow row : rows) {
            sql.write(
                    INSERT,
                    Columns.values(
                            row.envelope(), to.handle(), to.queueId(), priority, row.place(), arrival++, row.due()));
        }
    }

    @Override
    public List<Taken> take(Request request, List<Wanted> wanted) {
        List<Taken> taken = new ArrayList<>();
        for (Wanted one : wanted) {
            GroupReader reader =
                    (named, others) -> named != null && matches(named, one, request.now()) ? List.of(named) : List.of();
            claim(request, one.side().group().id(), one.side().handle(), Duration.ZERO, reader)
                    .inboxes()
                    .forEach(inbox -> taken.add(take(one, inbox)));
        }
        return taken;
    }

    private static boolean matches(Inbox inbox, Wanted wanted, long now) {
        Endpoint side = inbox.endpoint();
        return side.standing().state() == wanted.side().standing().state()
                && side.counters().outOfBand() == wanted.side().counters().outOfBand()
                && inbox.plainUntil() > now
                && inbox.at(wanted.place()).filter(next -> next.due() <= now).isPresent();
    }

    private Taken take(Wanted wanted, Inbox inbox) {
        Endpoint side = inbox.endpoint();
        StoredMessage message = inbox.inOrder().get(0);
        delete(side.handle(), List.of(message));
        if (wanted.withSide()) {
            endpoints.delete(side);
            endpoints.dropGroupIfEmpty(side.group().id());
        } else {
            endpoints.update(side, side.expecting(message.place() + 1));
        }
        StoredMessage next = inbox.inOrder().size() > 1
                ? inbox.inOrder().get(1)
                : inbox.at(PEER_ERROR_PLACE).orElse(null);
        return new Taken(
                wanted,
                message,
                next == null ? null : new Page.Entry(side.handle(), next.place(), next.due(), next.arrival(), null));
    }

    // A claim that finds nothing must keep neither the group nor a change of definitions waiting.
    @Override
    public Claim claim(Request request, UUID groupId, @Nullable UUID handle, Duration wait, GroupReader reader) {
        boolean enteredBefore = locks.hasEntered();
        boolean heldBefore = locks.holds(groupId);
        locks.enter();
        Claim claim = refusal(request)
                .map(Claim::nothing)
                .orElseGet(() -> locks.take(groupId, wait)
                        ? read(request, groupId, handle, reader)
                        : Claim.nothing(Outcome.BUSY));
        if (claim.outcome() != Outcome.CLAIMED && !heldBefore) {
            locks.giveBack(groupId);
        }
        if (claim.outcome() != Outcome.CLAIMED && !enteredBefore) {
            locks.leave();
        }
        return claim;
    }

    private Claim read(Request request, UUID groupId, @Nullable UUID handle, GroupReader reader) {
        return Claim.of(
                handle == null
                        ? reader.read(null, true)
                        : endpoints
                                .row(handle)
                                .filter(side -> groupId.equals(side.groupId()) && side.queueId() == request.queueId())
                                .map(side -> reader.read(inbox(side, request.toRead()), true))
                                .orElse(List.of()));
    }

    @Override
    public Optional<Outcome> refusal(Request request) {
        if (sql.onConnection(Connection::getTransactionIsolation) > Connection.TRANSACTION_READ_COMMITTED) {
            return Optional.of(Outcome.WRONG_ISOLATION);
        }
        boolean current = transaction.catalog().known().version() == request.catalogVersion();
        return current ? Optional.empty() : Optional.of(Outcome.STALE);
    }

    @Override
    public List<Page.Entry> fronts(UUID groupId, long now) {
        return endpoints.inGroup(groupId).stream()
                .flatMap(side -> {
                    long next = side.counters().receive();
                    long horizon = horizon(side.handle());
                    return Stream.of(
                                    front(side, next, next + 1, horizon, now),
                                    side.signal() == null ? null : front(side, PEER_ERROR_PLACE, 0, horizon, now),
                                    side.counters().outOfBand() == 0
                                            ? null
                                            : front(side, Long.MIN_VALUE, PEER_ERROR_PLACE, ANY_ARRIVAL, now))
                            .flatMap(Stream::ofNullable);
                })
                .toList();
    }

    private Page.@Nullable Entry front(Endpoint side, long from, long until, long horizon, long now) {
        return sql.first(FRONT, DerbyIndex::entry, side.handle(), from, until, horizon, now, 1)
                .map(entry -> entry.of(side))
                .orElse(null);
    }

    @Override
    public Inbox inbox(Endpoint side, int max) {
        UUID handle = side.handle();
        long horizon = horizon(handle);
        long next = side.counters().receive();
        List<StoredMessage> found = sql.query(RANGE, Columns::message, handle, next, next + max, horizon);
        if (side.isClosed() || endpoints.withSignal(side).signal() != null) {
            found.addAll(sql.query(RANGE, Columns::message, handle, PEER_ERROR_PLACE, 0L, horizon));
        }
        if (side.counters().outOfBand() > 0) {
            long retried = StoredMessage.END_OF_RETRY_PLACES;
            found.addAll(sql.query(RANGE, Columns::message, handle, retried, PEER_ERROR_PLACE, ANY_ARRIVAL));
            found.addAll(sql.query(RANGE + FIRST, Columns::message, handle, Long.MIN_VALUE, retried, ANY_ARRIVAL, max));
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

    /** A take reads the inbox anyway, so its verdict need not be stored. */
    @Override
    public void settle(Endpoint before, Endpoint after, long plainUntil) {
        endpoints.update(before, after);
    }

    @Override
    public List<Page> readAhead(List<Position> positions, long now, int max) {
        return index.readAhead(positions, now, max);
    }

    @Override
    public List<Level> levels(long now) {
        return index.levels(now);
    }

    @Override
    public long nextArrival() {
        synchronized (shared.mutex) {
            return shared.appends.nextArrival();
        }
    }

    private long horizon(UUID handle) {
        synchronized (shared.mutex) {
            return shared.appends.horizon(transaction, handle);
        }
    }
}
