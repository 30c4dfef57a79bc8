package io.parley.engine.store.derby;

import io.parley.engine.model.Inbox;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.dispatch.Position;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.messages.Claim.Outcome;
import io.parley.engine.store.messages.Claim.Request;
import io.parley.engine.store.messages.PlainMessageRows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Messages on Derby. Reads take no locks, and leave out what other transactions have yet to commit. */
final class DerbyMessageRows extends PlainMessageRows {
    private static final String AT = " FROM parley.message WHERE handle = ? AND place = ?";
    private static final String MESSAGE = "SELECT " + Columns.MESSAGE + AT;
    private static final String ENTRY = "SELECT handle, place, due, arrival" + AT;

    private final DerbyMemory shared;
    private final DerbyLocks locks;
    private final DerbySides sides;
    private final DerbyIndex index;

    DerbyMessageRows(DerbyMemory shared, StoreTransaction transaction, DerbyLocks locks, DerbySides sides) {
        super(transaction);
        this.shared = shared;
        this.locks = locks;
        this.sides = sides;
        this.index = new DerbyIndex(sql, sides, this::horizon);
    }

    @Override
    public void insert(StoredSide to, List<NewRow> rows, LongConsumer firstArrival) {
        long arrival;
        synchronized (shared.mutex) {
            locks.requireOpen();
            arrival = shared.appends.begin(transaction, to.handle(), rows.size());
        }
        firstArrival.accept(arrival);
        insert(to, rows, 1, position -> arrival + position);
    }

    @Override
    public List<Taken> take(Request request, List<Wanted> wanted) {
        List<Taken> taken = new ArrayList<>();
        for (Wanted one : wanted) {
            lockNext(request, one.side(), any -> true)
                    .ifPresent(inbox ->
                            taken.add(take(one, inbox.side(), inbox.inOrder().get(0))));
        }
        return taken;
    }

    /**
     * Locks a side's group, provided that the side is as it was seen, and that its next message is due, needs no look
     * at the others, and is wanted.
     */
    Optional<Inbox> lockNext(Request request, StoredSide seen, Predicate<StoredMessage> wanted) {
        Supplier<Claim> look = () -> Claim.of(
                sides.find(seen.handle()).stream()
                        .filter(side -> isAsSeen(side, seen))
                        .flatMap(side ->
                                plainNext(side, request.now())
                                        .filter(wanted)
                                        .map(next -> Inbox.of(side, List.of(next)))
                                        .stream())
                        .toList(),
                false);
        return claim(request, seen.group().id(), Duration.ZERO, look).inboxes().stream()
                .findFirst();
    }

    /** One row by its key costs half of what an inbox's range does. */
    private Optional<StoredMessage> plainNext(StoredSide side, long now) {
        if (side.counters().outOfBand() > 0) {
            Inbox inbox = inbox(side, 1);
            return inbox.at(side.counters().receive()).filter(next -> next.due() <= now && inbox.plainUntil() > now);
        }
        long horizon = horizon(side.handle());
        return sql.first(
                        MESSAGE,
                        Columns::message,
                        side.handle(),
                        side.counters().receive())
                .filter(next -> next.arrival() < horizon && next.due() <= now && !next.hasBeenTried());
    }

    /** Whether a side expects the same message, and has got none out of band meanwhile. */
    static boolean isAsSeen(StoredSide side, StoredSide seen) {
        return side.standing().equals(seen.standing())
                && side.counters().receive() == seen.counters().receive()
                && side.counters().outOfBand() == seen.counters().outOfBand()
                && (side.signal() == null || side.signal() == Signal.ENDED);
    }

    /** Deletes the next message of such a side, which is locked, and looks at what follows. */
    Taken take(Wanted wanted, StoredSide side, StoredMessage message) {
        delete(side.handle(), List.of(message));
        if (wanted.withSide()) {
            sides.delete(side);
            sides.dropGroupIfEmpty(side.group().id());
            return new Taken(wanted, message, null);
        }
        sides.update(side, side.expecting(message.place() + 1));
        long horizon = horizon(side.handle());
        Optional<IndexPage.Entry> next = sql.first(ENTRY, Columns::entry, side.handle(), message.place() + 1);
        return new Taken(
                wanted, message, next.filter(entry -> entry.arrival() < horizon).orElse(null));
    }

    @Override
    public Claim claim(Request request, UUID groupId, @Nullable UUID handle, Duration wait, GroupReader reader) {
        return claim(request, groupId, wait, () -> read(request, groupId, handle, sides::row, reader));
    }

    // A claim that finds nothing must keep neither the group nor a change of definitions waiting.
    private Claim claim(Request request, UUID groupId, Duration wait, Supplier<Claim> onceLocked) {
        boolean enteredBefore = locks.hasEntered();
        boolean heldBefore = locks.holds(groupId);
        locks.enter();
        Claim claim = refusal(request)
                .map(Claim::nothing)
                .orElseGet(() -> locks.take(groupId, wait) ? onceLocked.get() : Claim.nothing(Outcome.BUSY));
        if (claim.outcome() != Outcome.CLAIMED && !heldBefore) {
            locks.giveBack(groupId);
        }
        if (claim.outcome() != Outcome.CLAIMED && !enteredBefore) {
            locks.leave();
        }
        return claim;
    }

    /** A take reads the messages that this verdict is about, so it need not be stored. */
    @Override
    public void settle(StoredSide before, StoredSide after, long plainUntil) {
        sides.update(before, after);
    }

    @Override
    public List<IndexPage> readAhead(List<Position> positions, long now, int max) {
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

    @Override
    protected boolean mayHaveError(StoredSide side) {
        return side.isClosed() || sides.withSignal(side).signal() != null;
    }

    @Override
    protected long horizon(UUID handle) {
        synchronized (shared.mutex) {
            return shared.appends.horizon(transaction, handle);
        }
    }
}
