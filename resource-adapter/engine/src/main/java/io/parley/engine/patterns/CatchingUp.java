package io.parley.engine.patterns;

import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.CatchUp;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Headers;
import io.parley.engine.model.Payload;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.store.patterns.DeferredMessageTable;
import io.parley.engine.store.patterns.DeferredMessageTable.Deferred;
import io.parley.engine.store.patterns.TopicMessageTable;
import io.parley.engine.store.patterns.TopicMessageTable.Kept;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Sends new subscriptions their topics' history, and then the copies that were {@linkplain Publication deferred} behind
 * it. It waits for no key: what it cannot send now stays for a later round.
 */
record CatchingUp(Operation op) {
    private static final int PAGE = 200;
    /** How soon to try again when another transaction was in the way. */
    private static final long RETRY_MILLIS = 200;

    /** Returns whether it got on. */
    static boolean step(Operation op) {
        if (!op.storage().catchUps().isAnyoneBehind()) {
            return false;
        }
        op.locks().enter();
        return op.locks().tryLock(TopicMessageTable.LOCK) && new CatchingUp(op).sendSome();
    }

    /** Ends each catch-up, and makes dead letters of the deferred copies. All other work must have been kept out. */
    static void abandon(Operation op, String why) {
        op.storage().catchUps().all().forEach(op.storage().catchUps()::delete);
        var table = op.storage().deferredMessages();
        for (var next = table.subscriberAfter(Handles.FIRST);
                next.isPresent();
                next = table.subscriberAfter(Handles.FIRST)) {
            for (UUID id : table.first(next.get(), Long.MAX_VALUE, PAGE)) {
                table.find(id)
                        .ifPresent(copy -> address(copy)
                                .setAside(op, copy.envelope().payload(), "A subscriber's copy was not sent.", why));
                table.delete(id);
            }
        }
    }

    private static Address address(Deferred copy) {
        return new Address(copy.fromService(), copy.toService(), copy.contract(), copy.topicId());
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
        var address = new Address(topic.service(), subscription.service(), topic.contract(), progress.topicId());
        Map<UUID, Parcel> wanted = page.stream()
                .filter(message -> wants(subscription, message.envelope()))
                .collect(Collectors.toMap(
                        Kept::id,
                        message -> Parcel.of(op, address, message.envelope().payload())));
        Lanes lanes = Lanes.lock(op, List.copyOf(wanted.values()), false);
        List<Parcel> parcels = new ArrayList<>();
        CatchUp reached = progress;
        for (Kept message : page) {
            Parcel parcel = wanted.get(message.id());
            if (parcel != null && !lanes.canSend(parcel)) {
                break;
            }
            if (parcel != null) {
                Payload copy = Bodies.copy(op, parcel.payload());
                if (address.admitOrSetAside(op, copy)) {
                    parcels.add(new Parcel(address, parcel.lane(), copy));
                }
            }
            reached = progress.past(message.envelope().sequence(), message.item());
        }
        lanes.send(parcels);
        op.storage().catchUps().update(reached);
        return !reached.equals(progress);
    }

    private boolean wants(Subscription subscription, Envelope message) {
        return message.payload().expiresAt() > op.now()
                && subscription.matches(Headers.decode(message.payload().headers()), message.enqueuedAt());
    }

    private boolean sendDeferred(UUID subscriber) {
        var table = op.storage().deferredMessages();
        Map<UUID, Parcel> sendable = new LinkedHashMap<>();
        boolean setAside = false;
        // Derby's scan is no snapshot. But of a message that has its number now, all earlier ones of its key have
        // committed.
        for (UUID id : table.first(subscriber, op.messages().nextArrival(), PAGE)) {
            Deferred copy = table.find(id).orElse(null);
            if (copy != null) {
                Address address = address(copy);
                if (address.admitOrSetAside(op, copy.envelope().payload())) {
                    sendable.put(id, Parcel.of(op, address, copy.envelope().payload()));
                } else {
                    table.delete(id);
                    setAside = true;
                }
            }
        }
        return Lanes.sendWhatIsFree(op, sendable, table::delete) || setAside;
    }
}
