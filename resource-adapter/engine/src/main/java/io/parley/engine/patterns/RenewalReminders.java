package io.parley.engine.patterns;

import io.parley.DialogState;
import io.parley.MessageTypes;
import io.parley.Side;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.model.Group;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredBody;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/**
 * How those who do not hold a key tell {@link Renewal} to look at it again.
 *
 * <p>A reader must not lock the key, or senders would wait for its handler. So it leaves a reminder: a side of its own on
 * the broker's queue, whose one message names the sending side. It does that only if the target has a watch, which is a
 * timer that never falls due.
 */
final class RenewalReminders {
    /** The targets that a transaction has claimed and found without a watch, which saves reading them again. */
    private static final class Unwatched {
        final Set<UUID> handles = new HashSet<>();
    }

    private RenewalReminders() {}

    /** Asks for a reminder when a locked target's next message is consumed. */
    static void watch(Operation op, Inbox inbox) {
        if (watches(inbox).isEmpty()) {
            StoredSide target = inbox.side();
            Payload watch = Payload.system(
                    MessageTypes.DIALOG_TIMER, StoredBody.EMPTY, target.terms().expiresAt());
            MessageRouter.store(op, target, Inboxes.addOwn(op, target, watch));
        }
    }

    /** A target has been claimed, and has messages ready. */
    static void claimed(Operation op, Inbox inbox) {
        if (mayBeWatched(inbox.side()) && watches(inbox).isEmpty()) {
            unwatched(op).add(inbox.side().handle());
        }
    }

    /** A message has left a target, which has been settled. */
    static void consumed(Operation op, StoredSide target) {
        if (mayBeWatched(target) && !unwatched(op).remove(target.handle())) {
            List<StoredMessage> watches = watches(op.messages().inbox(target, 1));
            if (!watches.isEmpty()) {
                op.messages().remove(target.handle(), watches);
                remindPeer(op, target);
            }
        }
    }

    /** Leaves a reminder for a target's sender, if that may be waiting for one. */
    static void remindPeer(Operation op, StoredSide target) {
        if (mayBeWatched(target)) {
            op.localPeer(target).ifPresent(sender -> leave(op, sender, op.now()));
        }
    }

    /** Leaves a reminder for a sending side that need not be locked. */
    static void leave(Operation op, StoredSide sender, long due) {
        if (!Renewal.looksAfter(sender)) {
            return;
        }
        StoredSide.Terms terms = sender.terms();
        StoredSide reminder = ChannelSides.create(
                        op, Group.fresh(terms.serviceId()), terms.farService(), terms.contract())
                .in(DialogState.DISCONNECTED_INBOUND);
        op.sides().create(reminder.group());
        op.sides().insert(reminder, op.now());
        var message = new Payload(
                MessageTypes.DIALOG_TIMER,
                StoredBody.EMPTY,
                null,
                sender.handle().toString(),
                due);
        MessageRouter.store(op, reminder, Inboxes.addOwn(op, reminder, message));
    }

    /** No sending side is ever stored in this state. */
    static boolean isReminder(StoredSide side) {
        return side.side() == Side.INITIATOR && side.standing().state() == DialogState.DISCONNECTED_INBOUND;
    }

    /** The handle of the sending side that a reminder's message names. */
    static UUID subject(StoredMessage message) {
        return UUID.fromString(Objects.requireNonNull(message.payload().key()));
    }

    private static boolean mayBeWatched(StoredSide target) {
        return target.standing().farIsLocal() && target.counters().outOfBand() > 0;
    }

    private static List<StoredMessage> watches(Inbox inbox) {
        return inbox.outOfBand().stream()
                .filter(message -> message.payload().isTimer())
                .toList();
    }

    private static Set<UUID> unwatched(Operation op) {
        return op.transaction().attachment(Unwatched.class, Unwatched::new).handles;
    }
}
