package io.parley.engine.patterns;

import io.parley.DialogState;
import io.parley.MessageTypes;
import io.parley.Side;
import io.parley.engine.dialog.Beginning;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.Priorities;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.send.Destination;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredBody;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Service;
import java.util.Comparator;
import java.util.List;

/**
 * The sending sides of channels' dialogs.
 *
 * <p>They are on a queue of the broker's own, so that no application sees their timers and Errors. The dialogs of one
 * key share a group, in which only the oldest may deliver and only the newest is sent on.
 */
final class ChannelSides {
    /** Where the messages of any but a key's oldest dialog go. */
    static final Destination BEHIND_PREDECESSOR =
            new Destination.Held("The key's previous dialog has yet to be consumed and closed.");

    private ChannelSides() {}

    /** A new side, which is not stored yet. */
    static StoredSide create(Operation op, Group group, String toService, String contract) {
        return create(op, group, toService, contract, 0);
    }

    /** The same for the side that follows another in its group. */
    static StoredSide successor(Operation op, StoredSide side) {
        StoredSide.Terms terms = side.terms();
        return create(op, side.group(), terms.farService(), terms.contract(), terms.expiresAt() + 1);
    }

    // No side lives to see its expiry, which therefore serves to order them, even if servers' clocks differ.
    private static StoredSide create(
            Operation op, Group group, String toService, String contract, long earliestExpiry) {
        Catalog catalog = op.catalog();
        String fromService =
                catalog.find(group.serviceId(), Service.class).orElseThrow().name();
        var terms = new StoredSide.Terms(
                Handles.of(Handles.newChannelConversationId(), Side.INITIATOR),
                group.serviceId(),
                contract,
                toService,
                Priorities.of(catalog, contract, fromService, toService),
                Math.max(earliestExpiry, BrokerClock.after(op.now(), Beginning.MAX_LIFETIME)),
                false);
        int queueId = catalog.id(BuiltIns.CHANNEL_QUEUE.key());
        var standing = new StoredSide.Standing(group, queueId, DialogState.STARTED_OUTBOUND, null, false, false);
        return new StoredSide(terms, standing, StoredSide.Counters.ZERO, null);
    }

    /** Stores a side in a group of its own. */
    static StoredSide begin(Operation op, String fromService, String toService, String contract) {
        op.locks().enter();
        StoredSide side = create(op, Group.fresh(serviceId(op.catalog(), fromService, contract)), toService, contract);
        op.sides().create(side.group());
        op.sides().insert(side, op.now());
        return side;
    }

    /** The number of the sending service. Throws if that or the contract is unknown. */
    static int serviceId(Catalog catalog, String fromService, String contract) {
        int id = catalog.id(ObjectKind.SERVICE.key(fromService));
        if (id == 0) {
            throw CallErrors.unknown(8423, ObjectKind.SERVICE, fromService, catalog);
        }
        if (catalog.contract(contract).isEmpty()) {
            throw CallErrors.unknown(8425, ObjectKind.CONTRACT, contract, catalog);
        }
        return id;
    }

    static List<StoredSide> oldestFirst(List<StoredSide> sides) {
        return sides.stream()
                .sorted(Comparator.comparingLong(side -> side.terms().expiresAt()))
                .toList();
    }

    /** Whether a side's messages must stay in the transmission queue until an older dialog of its key has gone. */
    static boolean hasPredecessor(Operation op, StoredSide side) {
        return !side.hasEnded()
                && side.standing().transmitting()
                && side.standing().farBroker() == null
                && op.sides().inGroup(side.group().id()).stream()
                        .anyMatch(other ->
                                other.terms().expiresAt() < side.terms().expiresAt());
    }

    /** Replaces a locked side's timer, and stores the side. The timer notes how much had been sent. */
    static void setTimer(Operation op, StoredSide before, StoredSide after, long due) {
        var timer = new Payload(MessageTypes.DIALOG_TIMER, StoredBody.EMPTY, null, sent(after), due);
        MessageRouter.store(op, before, Inboxes.addOwn(op, Inboxes.cancel(op, after, Payload::isTimer), timer));
    }

    /** Whether this is a timer since whose setting the side has sent nothing. */
    static boolean showsIdle(Payload message, StoredSide side) {
        return message.isTimer() && sent(side).equals(message.key());
    }

    private static String sent(StoredSide side) {
        return Long.toString(side.counters().send());
    }
}
