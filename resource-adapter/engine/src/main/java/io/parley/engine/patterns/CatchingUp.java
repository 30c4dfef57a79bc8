package io.parley.engine.patterns;

import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.CatchUp;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Headers;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.store.patterns.DeferredMessageTable;
import io.parley.engine.store.patterns.DeferredMessageTable.Deferred;
import io.parley.engine.store.patterns.DeferredMessageTable.Front;
import io.parley.engine.store.patterns.TopicMessageTable;
import io.parley.engine.store.patterns.TopicMessageTable.Kept;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Sends new subscriptions their topics' history, and then the copies that were {@linkplain Publication deferred} behind
 * it. It waits for no key, and no key waits for another: the history of one that another transaction holds is deferred too.
 *
 * @param turns for each subscriber, the lane whose deferred copies were looked at last
 */
record CatchingUp(Operation op, Map<UUID, UUID> turns) {
    private static final int PAGE = 200;
    /** How soon to try again when another transaction was in the way. */
    private static final long RETRY_MILLIS = 200;

    /** Returns whether it got on. */
    static boolean step(Operation op, Map<UUID, UUID> turns) {
        if (!op.storage().catchUps().isAnyoneBehind()) {
            turns.clear();
            return false;
        }
        op.locks().enter();
        return op.locks().tryLock(TopicMessageTable.LOCK) && new CatchingUp(op, turns).sendSome();
    }

    /** Ends each catch-up, and makes dead letters of the deferred copies. All other work must have been kept out. */
    static void abandon(Operation op, String why) {
        op.storage().catchUps().all().forEach(op.storage().catchUps()::delete);
        var table = op.storage().deferredMessages();
        for (var next = table.subscriberAfter(Handles.FIRST);
                next.isPresent();
                next = table.subscriberAfter(Handles.FIRST)) {
            for (UUID id : table.frontsAfter(next.get(), Handles.FIRST, Long.MAX_VALUE, PAGE).stream()
                    .flatMap(front -> front.ids().stream())
                    .toList()) {
                table.find(id)
                        .ifPresent(copy -> address(copy)
                                .setAside(op, copy.envelope().payload(), "A subscriber's copy was not sent.", why));
                table.delete(id);
            }
        }
    }

    /** Stores a copy under a place, to be sent in its key's order. */
    static void defer(Operation op, ChannelMessage copy, long number, int item) {
        ChannelAddress to = copy.address();
        var envelope = new Envelope(number, op.now(), copy.payload());
        op.storage()
                .deferredMessages()
                .insert(
                        new Deferred(
                                UUID.randomUUID(),
                                to.source(),
                                item,
                                to.fromService(),
                                to.toService(),
                                to.contract(),
                                envelope),
                        copy.lane().id());
    }

    /** Whether a copy's key has deferred ones whose number is below one. */
    static boolean hasDeferred(Operation op, ChannelMessage copy, long below) {
        UUID subscriber = DeferredMessageTable.subscriber(
                copy.address().source(), copy.address().toService());
        return op.storage().deferredMessages().hasAny(subscriber, copy.lane().id(), below);
    }

    private static ChannelAddress address(Deferred copy) {
        return new ChannelAddress(copy.fromService(), copy.toService(), copy.contract(), copy.topicId());
    }

    private boolean sendSome() {
        op.transaction().forgetReads();
        Catalog catalog = op.catalog();
        boolean moved = false;
        Set<UUID> inHistory = new HashSet<>();
        for (CatchUp progress : op.storage().catchUps().all()) {
            Subscription subscription =
                    catalog.find(progress.subscriptionId(), Subscription.class).orElse(null);
            if (subscription == null) {
                op.storage().catchUps().delete(progress);
                moved = true;
            } else {
                inHistory.add(DeferredMessageTable.subscriber(progress.topicId(), subscription.service()));
                moved |= sendHistory(
                        progress,
                        subscription,
                        catalog.find(progress.topicId(), TopicDefinition.class).orElseThrow());
            }
        }
        var deferred = op.storage().deferredMessages();
        for (var next = deferred.subscriberAfter(Handles.FIRST);
                next.isPresent();
                next = deferred.subscriberAfter(next.get())) {
            moved |= !inHistory.contains(next.get()) && sendDeferred(next.get());
        }
        if (!moved) {
            op.dialogs().store().wakeups().lookAt(op.now() + RETRY_MILLIS);
        }
        return moved;
    }

    private boolean sendHistory(CatchUp progress, Subscription subscription, TopicDefinition topic) {
        var table = op.storage().topicMessages();
        List<Kept> page = table.next(progress, PAGE).stream()
                .flatMap(id -> table.find(id).stream())
                .toList();
        if (page.isEmpty()) {
            op.storage().catchUps().delete(progress);
            return true;
        }
        var address = new ChannelAddress(topic.service(), subscription.service(), topic.contract(), progress.topicId());
        Map<UUID, ChannelMessage> wanted = page.stream()
                .filter(message -> wants(subscription, message.envelope()))
                .collect(Collectors.toMap(
                        Kept::id,
                        message -> ChannelMessage.of(
                                op, address, message.envelope().payload())));
        LockedKeys lanes = LockedKeys.lock(op, List.copyOf(wanted.values()), false);
        List<ChannelMessage> parcels = new ArrayList<>();
        Map<UUID, Boolean> heldBack = new HashMap<>();
        for (Kept message : page) {
            ChannelMessage kept = wanted.get(message.id());
            if (kept != null) {
                var copy = new ChannelMessage(address, kept.lane(), Bodies.copy(op, kept.payload()));
                if (copy.isKeyed()
                        && heldBack.computeIfAbsent(
                                copy.lane().id(),
                                any -> !lanes.canSend(copy) || hasDeferred(op, copy, progress.end()))) {
                    defer(op, copy, message.envelope().sequence(), message.item());
                } else if (address.admitOrSetAside(op, copy.payload())) {
                    parcels.add(copy);
                }
            }
        }
        lanes.send(parcels);
        Kept last = page.get(page.size() - 1);
        op.storage().catchUps().update(progress.past(last.envelope().sequence(), last.item()));
        return true;
    }

    private boolean wants(Subscription subscription, Envelope message) {
        return message.payload().expiresAt() > op.now()
                && subscription.matches(Headers.decode(message.payload().headers()), message.enqueuedAt());
    }

    /** The keys take turns, so that neither a held one nor a busy one keeps the others waiting. */
    private boolean sendDeferred(UUID subscriber) {
        UUID last = turns.remove(subscriber);
        return (last != null && sendDeferred(subscriber, last)) || sendDeferred(subscriber, Handles.FIRST);
    }

    private boolean sendDeferred(UUID subscriber, UUID afterLane) {
        var table = op.storage().deferredMessages();
        // Derby's scan is no snapshot. But of a message that has its number now, all earlier ones of its key have
        // committed.
        long below = op.messages().nextArrival();
        for (List<Front> page = table.frontsAfter(subscriber, afterLane, below, PAGE); !page.isEmpty(); ) {
            UUID last = page.get(page.size() - 1).lane();
            if (send(page)) {
                turns.put(subscriber, last);
                return true;
            }
            page = table.frontsAfter(subscriber, last, below, PAGE);
        }
        return false;
    }

    private boolean send(List<Front> fronts) {
        var table = op.storage().deferredMessages();
        Map<UUID, ChannelMessage> sendable = new LinkedHashMap<>();
        boolean setAside = false;
        for (Front front : fronts) {
            for (UUID id : front.ids()) {
                Deferred copy = table.find(id).orElse(null);
                if (copy == null) {
                    // It has yet to commit, and nothing of its key may pass it.
                    break;
                }
                ChannelAddress address = address(copy);
                if (address.admitOrSetAside(op, copy.envelope().payload())) {
                    sendable.put(
                            id, ChannelMessage.of(op, address, copy.envelope().payload()));
                } else {
                    table.delete(id);
                    setAside = true;
                }
            }
        }
        return LockedKeys.sendWhatIsFree(op, sendable, table::delete) || setAside;
    }
}
