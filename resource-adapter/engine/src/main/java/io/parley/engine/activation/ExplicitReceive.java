package io.parley.engine.activation;

import io.parley.BrokerException;
import io.parley.Side;
import io.parley.TransientBrokerException;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.UncommittedSends;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Meters;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.Store;
import io.parley.engine.store.Wakeups;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.messages.Claim;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One RECEIVE or GET CONVERSATION GROUP by an application, with its wait. */
final class ExplicitReceive {
    /** The WHERE clause. At most one of the two is given. */
    record Filter(@Nullable UUID handle, @Nullable UUID group) {
        static final Filter NONE = new Filter(null, null);

        boolean awaits(StoredSide side) {
            return handle != null
                    ? handle.equals(side.handle())
                    : group != null ? group.equals(side.groupId()) : side.side() == Side.INITIATOR;
        }
    }

    /** What one look found, and where to listen if that was nothing. */
    private record Look<T>(Optional<T> found, Wakeups.Bell bell, long rings) {}

    private static final Duration LONGEST = Duration.ofDays(36_500);

    private final Dialogs dialogs;
    private final Store store;
    private final WithheldGroups withheld;
    private final LeasedGroups leasedGroups;
    private final String queueName;
    private final Filter filter;
    private final boolean waits;
    private final long deadline;
    private boolean listening;

    /** It has ended an emptied dialog, whose successor is held until the caller commits, so it must not wait. */
    private boolean endedDialog;

    ExplicitReceive(
            Dialogs dialogs,
            WithheldGroups withheld,
            LeasedGroups leasedGroups,
            String queueName,
            Filter filter,
            Duration wait) {
        if (wait.isNegative()) {
            throw new BrokerException("The wait " + wait + " is negative; give zero or more, or BrokerQueue.FOREVER.");
        }
        this.dialogs = dialogs;
        this.store = dialogs.store();
        this.withheld = withheld;
        this.leasedGroups = leasedGroups;
        this.queueName = queueName;
        this.filter = filter;
        this.waits = !wait.isZero();
        this.deadline = System.nanoTime() + (wait.compareTo(LONGEST) < 0 ? wait : LONGEST).toNanos();
    }

    /** Locks a group that has messages ready, and hands up to {@code max} of them to the function. */
    <T> Optional<T> claim(int max, BiFunction<Operation, List<Receiving.Ready>, T> use) {
        if (!store.transactions().exists()) {
            throw new BrokerException(
                    "Receiving from queue " + queueName + " needs a transaction, or the messages would be"
                            + " gone before they were handled; begin one first.");
        }
        try {
            while (true) {
                Set<UUID> skipped = withheld.afterRecording();
                Look<T> look = dialogs.call(op -> look(op, max, skipped, use));
                long left = deadline - System.nanoTime();
                if (look.found.isPresent() || left <= 0 || endedDialog) {
                    return look.found;
                }
                look.bell.await(
                        look.rings,
                        Math.min(left, store.settings().pollInterval().toNanos()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TransientBrokerException(0, "The wait on queue " + queueName + " was interrupted.", e);
        }
    }

    private <T> Look<T> look(
            Operation op, int max, Set<UUID> skipped, BiFunction<Operation, List<Receiving.Ready>, T> use) {
        dialogs.permits().requireQueue(op, queueName);
        while (true) {
            Catalog catalog = op.transaction().catalog().known();
            Queue queue = catalog.queue(queueName).filter(Queue::enabled).orElse(null);
            if (queue == null) {
                requireOn(op);
                continue;
            }
            int queueId = catalog.id(queue.key());
            Wakeups.Bell bell = store.wakeups().bell(queueId);
            long rings = bell.rings();
            long releases = bell.releases();
            Claim.Receiver receiver = waits ? Claim.Receiver.WAITING_RECEIVE : Claim.Receiver.RECEIVE;
            Claim claim = search(op, new Claim.Request(queueId, catalog.version(), op.now(), max, receiver), skipped);
            if (claim.outcome() == Claim.Outcome.CLAIMED
                    && !claim.inboxes().get(0).side().isClosed()
                    && leasedGroups.isLeased(
                            op, queueId, claim.inboxes().get(0).side().group().id())) {
                continue;
            }
            List<Receiving.Ready> ready = Receiving.ready(op, claim, Inbox.ErrorOrder.FIRST, max);
            Meters.OfQueue meter = op.meters().queue(queueId);
            meter.polledAt.set(op.now());
            if (!ready.isEmpty()) {
                return new Look<>(Optional.of(use.apply(op, ready)), bell, rings);
            }
            meter.emptyAt.set(op.now());
            endedDialog |= claim.inboxes().stream()
                    .anyMatch(inbox -> Receiving.wasEmptied(op, inbox.side().handle()));
            if (claim.outcome() == Claim.Outcome.STALE || store.catalog().version() != catalog.version()) {
                if (op.catalog().version() != catalog.version() || claim.outcome() == Claim.Outcome.STALE) {
                    continue;
                }
            }
            if (claim.outcome() != Claim.Outcome.CLAIMED) {
                prepareToWait(op, queueId, bell, claim, releases);
                return new Look<>(Optional.empty(), bell, rings);
            }
        }
    }

    private void prepareToWait(Operation op, int queueId, Wakeups.Bell bell, Claim claim, long releases) {
        if (!waits) {
            return;
        }
        UncommittedSends.of(op).refuseToWait(queueId, filter::awaits);
        if (claim.outcome() == Claim.Outcome.BUSY) {
            bell.ringOnRelease(releases);
        }
        if (!listening) {
            listening = true;
            // A time-out ends the wait too.
            op.transaction().completionActions().onRollback(bell::ring);
        }
    }

    private void requireOn(Operation op) {
        Queue queue = op.queue(queueName);
        if (!queue.enabled()) {
            throw CallErrors.queueOff(9617, queue);
        }
    }

    private Claim search(Operation op, Claim.Request request, Set<UUID> skipped) {
        if (filter.equals(Filter.NONE)) {
            return op.search().claim(request, leasedGroups.addTo(skipped, op.now()));
        }
        if (Receiving.wasEmptied(op, Objects.requireNonNullElse(filter.handle, filter.group))) {
            return Claim.nothing(Claim.Outcome.EMPTY);
        }
        UUID group = groupOnQueue(op, request.queueId());
        // Before the lock, which would keep the lease's holder from committing for as long as this waits.
        if (leasedGroups.isLeased(op, request.queueId(), group)) {
            return Claim.nothing(Claim.Outcome.EMPTY);
        }
        Duration longest = store.settings().lockWait();
        Duration left = Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
        Duration lockWait = waits && left.compareTo(longest) < 0 ? left : longest;
        Claim claim = op.search().claimGroup(request, group, filter.handle, lockWait);
        if (claim.outcome() == Claim.Outcome.BUSY && !waits) {
            throw op.transaction().doom(SqlFailures.lockTimeout(null));
        }
        return claim;
    }

    /** RCV-5. */
    private UUID groupOnQueue(Operation op, int queueId) {
        UUID handle = filter.handle;
        StoredSide side;
        if (handle != null) {
            side = op.sides()
                    .find(handle)
                    .filter(found -> !found.hasEnded())
                    .orElseThrow(() -> CallErrors.unknownHandle(handle));
        } else {
            UUID group = Objects.requireNonNull(filter.group);
            side = op.sides().inGroup(group).stream().findFirst().orElseThrow(() -> CallErrors.unknownGroup(group));
        }
        if (side.queueId() != queueId) {
            throw new BrokerException(
                    handle != null ? 8426 : 8436,
                    (handle != null ? "Dialog " + handle : "Conversation group " + filter.group) + " is on queue "
                            + op.queueName(side) + ", and not on " + queueName + "; receive from that queue.");
        }
        return side.group().id();
    }
}
