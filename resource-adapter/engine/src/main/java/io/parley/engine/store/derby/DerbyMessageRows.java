package io.parley.engine.store.derby;

import static io.parley.engine.model.StoredMessage.PEER_ERROR_PLACE;

import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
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
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Messages on Derby. Reads take no locks, and leave out what other transactions have yet to commit. */
final class DerbyMessageRows extends PlainMessageRows {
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
            GroupReader reader =
                    (named, others) -> named != null && matches(named, one, request.now()) ? List.of(named) : List.of();
            claim(request, one.side().group().id(), one.side().handle(), Duration.ZERO, reader)
                    .inboxes()
                    .forEach(inbox -> taken.add(take(one, inbox)));
        }
        return taken;
    }

    private static boolean matches(Inbox inbox, Wanted wanted, long now) {
        StoredSide side = inbox.side();
        return side.standing().state() == wanted.side().standing().state()
                && side.counters().outOfBand() == wanted.side().counters().outOfBand()
                && inbox.plainUntil() > now
                && inbox.at(wanted.place()).filter(next -> next.due() <= now).isPresent();
    }

    private Taken take(Wanted wanted, Inbox inbox) {
        StoredSide side = inbox.side();
        StoredMessage message = inbox.inOrder().get(0);
        delete(side.handle(), List.of(message));
        if (wanted.withSide()) {
            sides.delete(side);
            sides.dropGroupIfEmpty(side.group().id());
        } else {
            sides.update(side, side.expecting(message.place() + 1));
        }
        StoredMessage next = inbox.inOrder().size() > 1
                ? inbox.inOrder().get(1)
                : inbox.at(PEER_ERROR_PLACE).orElse(null);
        return new Taken(
                wanted,
                message,
                next == null
                        ? null
                        : new IndexPage.Entry(side.handle(), next.place(), next.due(), next.arrival(), null));
    }

    @Override
    public Claim claim(Request request, UUID groupId, @Nullable UUID handle, Duration wait, GroupReader reader) {
        return claim(request, groupId, wait, () -> read(request, groupId, handle, sides::row, reader));
    }

    // A claim that finds nothing must keep neither the group nor a change of definitions waiting.
    Claim claim(Request request, UUID groupId, Duration wait, Supplier<Claim> onceLocked) {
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

    /** A take reads the inbox anyway, so its verdict need not be stored. */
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
