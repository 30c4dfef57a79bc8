package io.parley.engine.store.messages;

import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.dispatch.Dispatcher;
import io.parley.engine.store.dispatch.Hint;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.dispatch.Lookup;
import io.parley.engine.store.dispatch.TransactionHints;
import io.parley.engine.store.messages.Claim.Outcome;
import io.parley.engine.store.messages.Claim.Receiver;
import io.parley.engine.store.messages.Claim.Request;
import io.parley.engine.store.messages.LeaseRows.Leased;
import io.parley.engine.store.messages.LeaseRows.NewLease;
import io.parley.engine.store.messages.MessageRows.Taken;
import io.parley.engine.store.messages.MessageRows.Wanted;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds messages that are ready. The dispatcher says what to try, and one statement decides. */
public final class GroupSearch {

    private final StoreTransaction transaction;
    private final MessageRows rows;
    private final Dispatcher dispatcher;
    private final TransactionHints hints;

    public GroupSearch(StoreTransaction transaction, MessageRows rows, Dispatcher dispatcher, TransactionHints hints) {
        this.transaction = transaction;
        this.rows = rows;
        this.dispatcher = dispatcher;
        this.hints = hints;
    }

    /**
     * Takes the next message of each of the most urgent groups, where nothing else about its side needs a look. If that
     * gives nothing, {@link #claim} may yet.
     *
     * @param wanted asked of each message before it is taken
     * @param goesWithIt whether a side is to be deleted along with its message
     */
    public List<Taken> take(
            Request request, Set<UUID> withheld, int groups, Predicate<Hint> wanted, Predicate<StoredSide> goesWithIt) {
        Lookup lookup = lookup(request, withheld);
        List<Hint> chosen = new ArrayList<>(groups);
        List<Wanted> asked = new ArrayList<>(groups);
        while (asked.size() < groups) {
            Hint hint = lookup.next();
            if (hint == null) {
                break;
            }
            chosen.add(hint);
            if (hint.place() < 0 || hint.side().hasEnded() || !wanted.test(hint)) {
                break;
            }
            StoredSide side = hint.side().expecting(hint.place());
            asked.add(new Wanted(side, hint.place(), goesWithIt.test(side)));
        }
        List<Taken> taken = asked.isEmpty() ? List.of() : rows.take(request, asked);
        taken.forEach(one -> goOnAfter(one, request.now()));
        chosen.forEach(lookup::giveBack);
        return taken;
    }

    /**
     * Leases the most urgent message, if nothing about it needs a look and it is of the lease's type. Otherwise
     * {@link #claim} may yet find it.
     *
     * @param leaseFor gives the lease to record, or none if the message is not wanted
     */
    public Optional<Leased> lease(Request request, Set<UUID> withheld, Function<Hint, Optional<NewLease>> leaseFor) {
        Lookup lookup = lookup(request, withheld);
        Hint hint = lookup.next();
        if (hint == null) {
            return Optional.empty();
        }
        StoredSide side = hint.side().expecting(hint.place());
        NewLease lease = isPlain(side, hint.place()) ? leaseFor.apply(hint).orElse(null) : null;
        Optional<Leased> leased = lease == null ? Optional.empty() : lease(request, side, lease);
        lookup.giveBack(hint);
        return leased;
    }

    // The hint stays until the lease ends, or the dispatcher would read the index again to see where its message went.
    private Optional<Leased> lease(Request request, StoredSide side, NewLease lease) {
        return leases().lease(request, side, lease).map(message -> {
            transaction.holds(side.groupId(), side.queueId());
            transaction.messages().filed(side, lease.until(), request.now());
            return new Leased(side, message, lease.record().failure().reason());
        });
    }

    /** Takes a leased message and its lease, if nothing about its side needs a look. Returns whether it did. */
    public boolean takeLeased(Request request, Leased leased) {
        Optional<Taken> taken =
                isPlain(leased.side(), leased.message().place()) ? leases().take(request, leased) : Optional.empty();
        taken.ifPresent(one -> goOnAfter(one, request.now()));
        return taken.isPresent();
    }

    private static boolean isPlain(StoredSide side, long place) {
        return place >= 0 && !side.hasEnded() && side.counters().outOfBand() == 0;
    }

    private LeaseRows leases() {
        return transaction.parts().leases();
    }

    private void goOnAfter(Taken taken, long now) {
        StoredSide side = taken.wanted().side().expecting(taken.wanted().place() + 1);
        transaction.holds(side.groupId(), side.queueId());
        IndexPage.Entry next = taken.next();
        if (next != null && next.due() == StoredMessage.NEVER) {
            StoredSide held = transaction.sides().lock(side.handle()).orElseThrow();
            transaction.messages().settle(held, held, now);
        } else {
            boolean ready = next != null && next.due() <= now;
            hints.settled(
                    side, next != null && ready ? new Hint(side, next.place(), next.due(), next.arrival()) : null);
        }
    }

    /** Locks the most urgent group that is ready and free, and reads it. */
    public Claim claim(Request request, Set<UUID> withheld) {
        Lookup lookup = lookup(request, withheld);
        for (Hint hint = lookup.next(); hint != null; hint = lookup.next()) {
            Claim claim = request.receiver() == Receiver.READER || isReady(hint, request.now())
                    ? lock(request, hint.groupId(), hint.handle(), false, Duration.ZERO)
                    : Claim.nothing(Outcome.EMPTY);
            if (claim.outcome() == Outcome.EMPTY || claim.outcome() == Outcome.BUSY) {
                lookup.missed(hint, claim.outcome() == Outcome.BUSY);
                continue;
            }
            if (hint.place() >= 0 && claim.outcome() == Outcome.CLAIMED && expected(claim) > hint.place()) {
                lookup.overtaken();
            }
            lookup.giveBack(hint);
            return claim;
        }
        Optional<Outcome> refusal = request.receiver() == Receiver.READER ? Optional.empty() : rows.refusal(request);
        return Claim.nothing(refusal.orElse(lookup.skippedAny() ? Outcome.BUSY : Outcome.EMPTY));
    }

    /** Waits for one group, and reads all its dialogs or one. */
    public Claim claimGroup(Request request, UUID groupId, @Nullable UUID handle, Duration wait) {
        if (request.receiver() == Receiver.WAITING_RECEIVE && onlySeemsReady(groupId, handle, request.now())) {
            return Claim.nothing(rows.refusal(request).orElse(Outcome.EMPTY));
        }
        Claim claim = lock(request, groupId, handle, handle != null, Duration.ZERO);
        if (claim.outcome() != Outcome.BUSY || wait.isZero()) {
            return claim;
        }
        claim = lock(request, groupId, handle, handle != null, wait);
        boolean hasLeft = claim.outcome() == Outcome.EMPTY
                && transaction.sides().inGroup(groupId).stream()
                        .noneMatch(side -> handle == null || side.handle().equals(handle));
        return hasLeft ? Claim.nothing(Outcome.STALE) : claim;
    }

    /** Looks at the front of every queue. */
    public QueueFronts survey(long now) {
        return QueueFronts.of(rows, now, hint -> isReady(hint, now), dispatcher::isHeld);
    }

    private Lookup lookup(Request request, Set<UUID> withheld) {
        boolean exact = request.receiver() != Receiver.READER;
        return new Lookup(hints, rows, request.queueId(), request.now(), exact, withheld);
    }

    /** A message can be filed too early only where another, out of band, bears on it. */
    private boolean isReady(Hint hint, long now) {
        return (hint.place() >= 0 && hint.side().counters().outOfBand() == 0)
                || transaction
                        .sides()
                        .find(hint.handle())
                        .filter(side -> rows.inbox(side, 1).nextDue() <= now)
                        .isPresent();
    }

    /** A lock on such a group would be won for nothing, and kept for the whole wait. */
    private boolean onlySeemsReady(UUID groupId, @Nullable UUID handle, long now) {
        List<Hint> fronts = frontsOf(groupId, now).stream()
                .filter(front -> handle == null || front.handle().equals(handle))
                .toList();
        return !fronts.isEmpty() && fronts.stream().noneMatch(front -> isReady(front, now));
    }

    /** The dialogs come one after another, the most urgent first, until they have enough messages (RCV-3). */
    private Claim lock(Request request, UUID groupId, @Nullable UUID first, boolean alone, Duration wait) {
        Claim claim = rows.claim(request, groupId, first, wait, (named, mayHaveOthers) -> {
            List<Inbox> inboxes = new ArrayList<>();
            int left = request.max() - (named == null ? 0 : addIfReady(inboxes, named, request));
            if (alone || !mayHaveOthers || left == 0 || (named != null && inboxes.isEmpty())) {
                return inboxes;
            }
            Set<UUID> read = new HashSet<>();
            for (Hint other : frontsOf(groupId, request.now())) {
                if (left > 0 && !other.handle().equals(first) && read.add(other.handle())) {
                    left -= addIfReady(inboxes, rows.inbox(other.side(), Messages.oneMore(left)), request);
                }
            }
            return inboxes;
        });
        if (claim.outcome() == Outcome.CLAIMED) {
            transaction.holds(groupId, request.queueId());
        }
        return claim;
    }

    private List<Hint> frontsOf(UUID groupId, long now) {
        return rows.fronts(groupId, now).stream()
                .flatMap(entry -> entry.hint().stream())
                .sorted()
                .toList();
    }

    private static int addIfReady(List<Inbox> inboxes, Inbox inbox, Request request) {
        int ready =
                inbox.ready(request.now(), Inbox.ErrorOrder.LAST, request.max()).size();
        if (ready > 0) {
            inboxes.add(inbox);
        }
        return ready;
    }

    private static long expected(Claim claim) {
        return claim.inboxes().get(0).side().counters().receive();
    }
}
