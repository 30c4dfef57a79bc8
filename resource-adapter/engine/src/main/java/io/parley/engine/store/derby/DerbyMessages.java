package io.parley.engine.store.derby;

import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.Claim;
import io.parley.engine.store.Columns;
import io.parley.engine.store.Messages;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.Survey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Messages on Derby. Only key ranges that are known to be committed, or this transaction's own, are read. */
final class DerbyMessages implements Messages {
    /** A side's messages at one moment, with what the index said then. */
    private record Snapshot(
            Inbox inbox, long seenStamp, @Nullable Readiness known) {
        @Nullable
        Readiness left() {
            long end = known == null || inbox.inOrder().isEmpty() ? 0 : known.end();
            boolean peerError = known != null && known.peerError();
            return inbox.front()
                    .map(front -> Readiness.of(
                            inbox.endpoint(),
                            front,
                            end,
                            peerError,
                            known != null && known.closeRequest(),
                            known == null ? 0 : known.stamp()))
                    .orElse(null);
        }
    }

    private final Shared shared;
    private final StoreTransaction transaction;
    private final DerbyLocks locks;
    private final DerbyEndpoints endpoints;
    private final DerbyMessageRows rows;
    private final Map<UUID, Pending> pending = new HashMap<>();

    DerbyMessages(Shared shared, StoreTransaction transaction, DerbyLocks locks, DerbyEndpoints endpoints) {
        this.shared = shared;
        this.transaction = transaction;
        this.locks = locks;
        this.endpoints = endpoints;
        this.rows = new DerbyMessageRows(shared, transaction.sql());
    }

    @Override
    public void append(Endpoint to, List<Envelope> envelopes, long now) {
        long firstArrival = 0;
        long end = 0;
        boolean peerError = false;
        for (Envelope envelope : envelopes) {
            long place = Columns.place(envelope);
            long arrival = rows.insert(to.handle(), place, envelope);
            firstArrival = firstArrival == 0 ? arrival : firstArrival;
            end = Math.max(end, place + 1);
            peerError |= place == StoredMessage.PEER_ERROR_PLACE;
        }
        var front = new Inbox.Front(envelopes.get(0).payload().notBefore(), firstArrival);
        synchronized (shared.mutex) {
            pendingFor(to.handle())
                    .arrived(Readiness.of(
                            to.expecting(envelopes.get(0).sequence()),
                            front,
                            end,
                            peerError,
                            envelopes.get(envelopes.size() - 1).payload().isCloseRequest(),
                            firstArrival));
        }
    }

    @Override
    public Endpoint addOutOfBand(Endpoint to, Envelope envelope) {
        rows.insert(to.handle(), to.nextOutOfBandPlace(), envelope);
        return to.afterOutOfBand();
    }

    @Override
    public Inbox inbox(Endpoint endpoint, int max) {
        return read(endpoint, max).inbox;
    }

    private Snapshot read(Endpoint side, int max) {
        long seenStamp;
        Readiness known;
        synchronized (shared.mutex) {
            Readiness committed = shared.index.get(side.handle());
            seenStamp = committed == null ? 0 : committed.stamp();
            known = readiness(side.handle());
        }
        long errorPlace = StoredMessage.PEER_ERROR_PLACE;
        List<StoredMessage> found = rows.range(
                side.handle(),
                side.nextOutOfBandPlace() + 1,
                known != null && known.peerError() ? errorPlace + 1 : errorPlace);
        long receive = side.counters().receive();
        found.addAll(rows.range(side.handle(), receive, known == null ? 0 : Math.min(known.end(), receive + max)));
        return new Snapshot(Inbox.of(side, found), seenStamp, known);
    }

    @Override
    public void remove(UUID handle, List<StoredMessage> messages) {
        messages.forEach(message -> rows.delete(handle, message.place()));
    }

    @Override
    public void setAttempts(UUID handle, long place, StoredMessage.Attempts attempts) {
        rows.forget(handle, place);
        Messages.writeAttempts(transaction.sql(), handle, place, attempts);
    }

    @Override
    public void settle(Endpoint before, Endpoint after, long now) {
        endpoints.update(before, after);
        settleLast(before, after, now);
    }

    @Override
    public void settleLast(Endpoint before, Endpoint after, long now) {
        Snapshot snapshot = read(after, 1);
        snapshot.inbox.inOrder().forEach(next -> rows.remember(after.handle(), next));
        synchronized (shared.mutex) {
            pendingFor(after.handle()).settled(after, snapshot.seenStamp, snapshot.left());
        }
    }

    @Override
    public void repair(Endpoint before, Endpoint after, long now) {
        settle(before, after, now);
    }

    @Override
    public Claim claim(Claim.Request request, Set<UUID> withheldGroups) {
        return new DerbyClaim(shared, transaction, locks, endpoints, this, request).next(withheldGroups);
    }

    @Override
    public Claim claimSeveral(Claim.Request request, Set<UUID> withheldGroups, int groups) {
        Claim claim = claim(request, withheldGroups);
        if (groups == 1 || claim.outcome() != Claim.Outcome.CLAIMED) {
            return claim;
        }
        List<Inbox> inboxes = new ArrayList<>(claim.inboxes());
        Set<UUID> passed = new HashSet<>(withheldGroups);
        for (int claimed = 1; claimed < groups && claim.outcome() == Claim.Outcome.CLAIMED; claimed++) {
            passed.add(claim.inboxes().get(0).endpoint().group().id());
            claim = claim(request, passed);
            inboxes.addAll(claim.inboxes());
        }
        return new Claim(Claim.Outcome.CLAIMED, inboxes);
    }

    @Override
    public Claim claimGroup(Claim.Request request, UUID groupId, @Nullable UUID handle, Duration wait) {
        return new DerbyClaim(shared, transaction, locks, endpoints, this, request).group(groupId, handle, wait);
    }

    /** For the holder: reads a side's inbox if something in it is due, and otherwise corrects the index. */
    Optional<Inbox> inboxIfReady(Endpoint side, long now, int max) {
        Snapshot snapshot = read(side, max);
        if (snapshot.inbox.front().filter(front -> front.due() <= now).isPresent()) {
            return Optional.of(snapshot.inbox);
        }
        correct(snapshot);
        return Optional.empty();
    }

    /** For the holder: makes the index say what the tables do. */
    void correct(Endpoint side) {
        correct(read(side, 1));
    }

    private void correct(Snapshot snapshot) {
        Endpoint side = snapshot.inbox.endpoint();
        synchronized (shared.mutex) {
            locks.requireOpen();
            Pending own = pending.get(side.handle());
            Pending account = own != null ? own : new Pending();
            account.settled(side, snapshot.seenStamp, snapshot.left());
            if (own == null) {
                shared.index.set(side.handle(), account.over(shared.index.get(side.handle())));
            }
        }
    }

    /** A side as this transaction sees it. Call under the mutex. */
    @Nullable
    Readiness readiness(UUID handle) {
        Readiness committed = shared.index.get(handle);
        Pending own = pending.get(handle);
        return own == null ? committed : own.over(committed);
    }

    /** The sides whose committed entries do not hold for this transaction. Use under the mutex. */
    Set<UUID> touched() {
        return pending.keySet();
    }

    /** Call under the mutex, at the commit. */
    void publish() {
        rows.publish();
        pending.forEach((handle, own) -> shared.index.set(handle, own.over(shared.index.get(handle))));
    }

    private Pending pendingFor(UUID handle) {
        locks.requireOpen();
        return pending.computeIfAbsent(handle, any -> new Pending());
    }

    @Override
    public long ripen(long now) {
        synchronized (shared.mutex) {
            return shared.index.ripen(now);
        }
    }

    @Override
    public Survey survey(long now) {
        List<List<Readiness>> fronts;
        synchronized (shared.mutex) {
            fronts = shared.index.fronts(Survey.DEPTH);
        }
        var survey = new Survey(new HashMap<>(), new LinkedHashSet<>());
        for (List<Readiness> queue : fronts) {
            for (Readiness hint : queue) {
                Optional<Endpoint> side = endpoints.row(hint.handle()).filter(found -> !found.isClosed());
                if (side.flatMap(found -> inbox(found, 1).front())
                        .filter(front -> front.due() <= now)
                        .isPresent()) {
                    survey.ready().put(hint.queueId(), hint.arrival());
                    break;
                }
                survey.stale().add(hint.handle());
            }
        }
        return survey;
    }

    @Override
    public long nextArrival() {
        return shared.arrivals.incrementAndGet();
    }
}
