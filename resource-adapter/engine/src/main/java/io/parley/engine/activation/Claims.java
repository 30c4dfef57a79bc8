package io.parley.engine.activation;

import io.parley.ReceivedMessage;
import io.parley.engine.activation.binding.Handler;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.CompletionActions;
import io.parley.engine.store.Wakeups;
import io.parley.engine.store.failures.FailureTable.Call;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.messages.LeaseRows;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Chooses the messages of one transaction's handler calls, and withholds their groups until its outcome is dealt with. */
final class Claims {
    /** The next call for a leased handler's message, which the transaction has recorded and not made. */
    record Recorded(Receiving.Ready ready, ReceivedMessage message, Handler handler, Attempts.Ahead ahead) {
        Lease lease() {
            return new Lease(Attempts.Suspect.of(ready).under(ahead), handler, ready, message);
        }
    }

    private final ReaderContext context;
    private final RatePermit allowance;
    private final CrashSuspects crashSuspects;
    private final Object reader;
    private final Runnable onFound;
    private final Set<UUID> groups = ConcurrentHashMap.newKeySet();
    private Receiving.@Nullable Ready crashSuspect;
    private @Nullable Recorded recorded;
    private boolean hasSlot;
    private boolean tookAny;
    private boolean alone;
    private boolean searchAgain;

    Claims(ReaderContext context, RatePermit allowance, CrashSuspects crashSuspects, Object reader, Runnable onFound) {
        this.context = context;
        this.allowance = allowance;
        this.crashSuspects = crashSuspects;
        this.reader = reader;
        this.onFound = onFound;
    }

    /** The messages of each of the next calls, one call for each group; none if the transaction should end. */
    List<List<Receiving.Ready>> next(Operation op, int room) {
        Catalog catalog = op.transaction().catalog().known();
        Queue queue = context.queue(catalog).orElse(null);
        if (alone || queue == null || !takeSlot(op, catalog, queue)) {
            return List.of();
        }
        // Under a rate each message has a transaction to itself, or finding the one that failed would use the rate up.
        boolean singly = queue.maxRate().isPresent();
        if ((singly && tookAny) || !allowance.covers(queue)) {
            searchAgain = true;
            return List.of();
        }
        int queueId = catalog.id(queue.key());
        op.transaction().completionActions().willReadAgain(queueId);
        boolean batches = context.handlers().hasBatch() && !singly;
        int max = batches ? context.settings().batchSize() : 1;
        var request = new Claim.Request(queueId, catalog.version(), op.now(), max, Claim.Receiver.READER);
        boolean leases = catalog.hasLeases(queueId);
        // A leased handler's queue can lose its mark just before a search, and its messages must still not be taken.
        boolean mustLook =
                batches || leases || !context.handlers().leasedMethods().isEmpty();
        // Twice as many each time, so that a few ready groups are still shared among the readers.
        List<Receiving.Ready> taken =
                mustLook ? List.of() : take(op, request, singly ? 1 : Math.min(room, groups.size() + 1));
        if (!taken.isEmpty()) {
            found();
            return taken.stream().map(List::of).toList();
        }
        Claim claim = claim(op, request);
        List<Receiving.Ready> ready = Receiving.ready(op, claim, Inbox.ErrorOrder.LAST, request.max());
        if (leases && !ready.isEmpty()) {
            ready = context.leasedGroups().allowed(op, ready, claim.mayHaveOthers());
        }
        Optional<Handler> leased = ready.stream()
                .findFirst()
                .flatMap(this::handlerOf)
                .filter(handler -> handler.lease().isPresent());
        if (leased.isPresent()) {
            // Without the mark, which the reader sets before each search, others would not keep out of the group.
            if (leases) {
                lease(op, queue, ready.get(0), leased.get());
            }
            return List.of();
        }
        if (!ready.isEmpty() && admit(op, ready.get(0))) {
            return List.of(oneCall(ready));
        }
        op.meters().queue(queueId).emptyAt.set(op.now());
        return List.of();
    }

    /** A message that has never failed needs no look before it is taken, unless it may have killed a server. */
    private List<Receiving.Ready> take(Operation op, Claim.Request request, int wanted) {
        WithheldGroups withheld = context.withheld();
        Set<UUID> tried = new HashSet<>();
        List<Receiving.Ready> taken = Receiving.takeNext(op, request, withheld.from(reader), wanted, hint -> {
            if (groups.add(hint.groupId())) {
                tried.add(hint.groupId());
            }
            return withheld.add(hint.groupId(), reader) && !crashSuspects.mayInclude(hint);
        });
        taken.forEach(ready -> tried.remove(ready.side().group().id()));
        withheld.remove(tried, reader);
        groups.removeAll(tried);
        return taken;
    }

    /**
     * Leases the next message in the transaction that consumes the last, so that a call costs one commit. It guesses
     * that the two are of one type, and is empty if the message needs a look.
     */
    Optional<Lease> leaseAfter(Operation op, Lease last) {
        Catalog catalog = op.transaction().catalog().known();
        int queueId = context.queue(catalog)
                .filter(queue ->
                        queue.maxRate().isEmpty() && ReaderContext.cap(queue).isEmpty())
                .map(queue -> catalog.id(queue.key()))
                .orElse(0);
        if (!catalog.hasLeases(queueId)) {
            return Optional.empty();
        }
        var request = new Claim.Request(queueId, catalog.version(), op.now(), 1, Claim.Receiver.READER);
        long until = BrokerClock.after(op.now(), last.length());
        Optional<Lease> next = op.search()
                .lease(request, skipped(op), hint -> {
                    groups.add(hint.groupId());
                    var record = Attempts.firstLease(hint.side(), hint.place(), op.now());
                    return context.withheld().add(hint.groupId(), reader)
                            ? Optional.of(new LeaseRows.NewLease(last.message().type(), until, record))
                            : Optional.empty();
                })
                .map(leased -> {
                    var ready = new Receiving.Ready(leased.side(), leased.message(), null);
                    var ahead = new Attempts.Ahead(
                            Call.LEASED, op.now(), leased.reason(), StoredMessage.Attempts.NONE, Optional.empty());
                    return new Recorded(ready, Receiving.show(op, ready), last.handler(), ahead).lease();
                });
        CompletionActions actions = op.transaction().completionActions();
        next.map(Lease::group).ifPresent(group -> actions.onCommit(() -> releaseAllBut(group)));
        // A group that this reader leaves for a long call needs another, who must be woken.
        if (next.map(Lease::group).orElse(last.group()).equals(last.group())) {
            actions.willReadAgain(queueId);
        }
        return next;
    }

    private Set<UUID> skipped(Operation op) {
        return context.leasedGroups().addTo(context.withheld().from(reader), op.now());
    }

    private Claim claim(Operation op, Claim.Request request) {
        Wakeups.Bell bell = op.dialogs().store().wakeups().bell(request.queueId());
        long releases = bell.releases();
        Claim claim = op.search().claim(request, skipped(op));
        switch (claim.outcome()) {
            case BUSY -> bell.ringOnRelease(releases);
            case STALE -> searchAgainIf(op.catalog().version() != request.catalogVersion());
            default -> searchAgainIf(claim.outcome() == Claim.Outcome.CLAIMED);
        }
        return claim;
    }

    /** The message at which the transaction stopped, since it must be delivered with its attempt recorded first. */
    Optional<Receiving.Ready> crashSuspect() {
        return Optional.ofNullable(crashSuspect);
    }

    /** Counts only if the transaction has committed. */
    Optional<Recorded> recorded() {
        return Optional.ofNullable(recorded);
    }

    /** A lease gets a transaction to itself, which no other message's failure can undo. */
    private void lease(Operation op, Queue queue, Receiving.Ready ready, Handler handler) {
        UUID group = ready.side().group().id();
        alone = true;
        groups.add(group);
        if (!context.withheld().add(group, reader) || tookAny) {
            return;
        }
        if (!hasRoomForLease(op, queue, ready.side().queueId())) {
            searchAgain = false;
            return;
        }
        found();
        ReceivedMessage message = Receiving.show(op, ready);
        recorded = Attempts.of(op, ready, queue)
                .recordNextCall(context.handlers().onFailure().isPresent(), handler.lease())
                .map(ahead -> new Recorded(ready, message, handler, ahead))
                .orElse(null);
    }

    /** A leased call holds no lock, so for MAX_QUEUE_READERS the leases are counted. */
    private static boolean hasRoomForLease(Operation op, Queue queue, int queueId) {
        OptionalInt cap = ReaderContext.cap(queue);
        if (cap.isEmpty()) {
            return true;
        }
        op.locks().lock("leases " + queueId);
        return op.storage().failures().runningLeases(queueId, op.now()) < cap.getAsInt();
    }

    private boolean admit(Operation op, Receiving.Ready first) {
        UUID group = first.side().group().id();
        boolean suspect = crashSuspects.include(op, first);
        // A message that has failed before gets a transaction to itself, so that it takes no others down with it.
        alone = suspect || hasFailed(first);
        groups.add(group);
        if (!context.withheld().add(group, reader) || (alone && tookAny)) {
            return false;
        }
        found();
        crashSuspect = suspect ? first : null;
        return !suspect;
    }

    private void found() {
        searchAgain = true;
        if (!tookAny) {
            tookAny = true;
            onFound.run();
        }
    }

    private List<Receiving.Ready> oneCall(List<Receiving.Ready> ready) {
        Optional<Handler> handler = handlerOf(ready.get(0));
        if (alone || handler.filter(Handler::isBatch).isEmpty()) {
            return ready.subList(0, 1);
        }
        return ready.stream()
                .takeWhile(next -> handlerOf(next).equals(handler) && !hasFailed(next))
                .toList();
    }

    /** One message of a failed transaction, if it is still the next of its dialog. */
    Optional<Receiving.Ready> again(Operation op, Receiving.Ready earlier) {
        List<Inbox> inbox = op.sides().lock(earlier.side().handle()).stream()
                .filter(side -> !side.hasEnded() && mayDeliver(op))
                .map(side -> op.messages().inbox(side, 1))
                .toList();
        return Receiving.ready(op, Claim.of(inbox, true), Inbox.ErrorOrder.LAST, 1).stream()
                .findFirst()
                .filter(ready -> handlerOf(ready).flatMap(Handler::lease).isEmpty()
                        && !context.leasedGroups()
                                .isLeased(
                                        op,
                                        ready.side().queueId(),
                                        ready.side().group().id()));
    }

    /** The message whose attempt this reader has recorded ahead, with the count that it had before. */
    Optional<Receiving.Ready> recordedAhead(Operation op, Attempts.Suspect suspect, Attempts.Ahead ahead) {
        return suspect.lock(op).filter(any -> mayDeliver(op)).map(ready -> {
            StoredMessage stored = ready.message();
            var attempts = new StoredMessage.Attempts(
                    ahead.attempts().failed(),
                    stored.attempts().heldUntil(),
                    stored.attempts().recorded());
            return new Receiving.Ready(ready.side(), stored.with(attempts), ready.inbox());
        });
    }

    private boolean mayDeliver(Operation op) {
        Catalog catalog = op.catalog();
        hasSlot = false;
        return context.queue(catalog)
                .filter(queue -> allowance.covers(queue) && takeSlot(op, catalog, queue))
                .isPresent();
    }

    void searchAgainIf(boolean condition) {
        searchAgain |= condition;
    }

    /** Whether having taken nothing does not mean that nothing is ready. */
    boolean mustSearchAgain() {
        return searchAgain;
    }

    /** The transaction has committed. It took nothing if it stopped at a suspect or a lease, whose group stays withheld. */
    void releaseTaken() {
        if (crashSuspect == null && recorded == null) {
            releaseAll();
        }
    }

    /** A leased call has ended, and the next has been recorded. */
    private void releaseAllBut(UUID kept) {
        List<UUID> left = groups.stream().filter(group -> !group.equals(kept)).toList();
        context.withheld().remove(left, reader);
        left.forEach(groups::remove);
    }

    void releaseAll() {
        context.withheld().remove(groups, reader);
    }

    private boolean takeSlot(Operation op, Catalog catalog, Queue queue) {
        OptionalInt cap = ReaderContext.cap(queue);
        hasSlot =
                hasSlot || cap.isEmpty() || op.locks().tryLockAny("readers " + catalog.id(queue.key()), cap.getAsInt());
        return hasSlot;
    }

    private Optional<Handler> handlerOf(Receiving.Ready ready) {
        return context.handlers().forType(ready.message().payload().type());
    }

    private static boolean hasFailed(Receiving.Ready ready) {
        return !ready.message().attempts().equals(StoredMessage.Attempts.NONE);
    }
}
