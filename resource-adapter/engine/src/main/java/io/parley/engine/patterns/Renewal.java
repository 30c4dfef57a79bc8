package io.parley.engine.patterns;

import io.parley.BrokerError;
import io.parley.engine.dialog.Ending;
import io.parley.engine.dialog.ErrorBodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.dialog.send.LocalTransmitter;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Log;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.store.messages.Claim;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Receives for the sending sides of channels, and removes each dialog that is idle or has failed.
 *
 * <p>A dialog goes only once its receiver has consumed it. Within one broker the receiver's queue shows that. Another
 * broker is sent a close request behind the messages, and ends its side when it gets there; a successor is begun at the
 * same moment, which holds what is sent meanwhile. If the dialog fails instead, the transport asks that broker until its
 * side has gone. Nothing here waits for a key or a reader.
 *
 * <p>A side that is waiting has no timer, and costs nothing. What it waits for gives it one again: its last message
 * leaving the transmission queue, its predecessor going, or one of the {@link RenewalReminders}.
 */
final class Renewal {
    private static final long IDLE_MILLIS = 60_000;
    private static final long TICK_MILLIS = 1000;
    private static final int SIDES_PER_TRANSACTION = 50;

    private final Operation op;
    private final Inbox inbox;
    private final StoredSide side;
    private final List<StoredSide> lane;

    private Renewal(Operation op, Inbox inbox) {
        this.op = op;
        this.inbox = inbox;
        this.lane =
                ChannelSides.oldestFirst(op.sides().inGroup(inbox.side().group().id()));
        // A claim need not have read the peer's signal.
        this.side = lane.stream()
                .filter(found -> found.handle().equals(inbox.side().handle()))
                .findFirst()
                .orElseThrow();
    }

    /** Looks at some sides that have a timer or an Error. Returns whether there may be more. */
    static boolean reviewSome(Operation op) {
        Catalog catalog = op.catalog();
        var request = new Claim.Request(catalog.id(BuiltIns.CHANNEL_QUEUE.key()), catalog.version(), op.now(), 1);
        for (int i = 0; i < SIDES_PER_TRANSACTION; i++) {
            Claim claim = op.search().claim(request, Set.of());
            List<Receiving.Ready> ready = Receiving.ready(op, claim, Inbox.ErrorOrder.FIRST, 1);
            if (claim.outcome() != Claim.Outcome.CLAIMED) {
                return false;
            }
            for (Receiving.Ready due : ready) {
                if (RenewalReminders.isReminder(due.side())) {
                    heed(op, due);
                } else {
                    claim.inboxes().stream()
                            .filter(found -> found.side().equals(due.side()))
                            .forEach(found -> new Renewal(op, found).review());
                }
            }
        }
        return true;
    }

    /** When to look at a side again. Timers fall on whole ticks, so that many share one round of background work. */
    static long whenIdle(long since) {
        return (since + IDLE_MILLIS) / TICK_MILLIS * TICK_MILLIS;
    }

    /** Whether a side on the broker's queue is a key's. Only those, and reminders, have ever had a timer. */
    static boolean looksAfter(StoredSide side) {
        return side.counters().outOfBand() > 0 && !side.hasEnded() && !RenewalReminders.isReminder(side);
    }

    /** Gives a locked side a timer, unless it has one. */
    static void resume(Operation op, StoredSide side) {
        if (op.messages().inbox(side, 1).all().isEmpty()) {
            ChannelSides.setTimer(op, side, side, whenIdle(op.now()));
        }
    }

    static void wakeSuccessor(Operation op, StoredSide gone) {
        ChannelSides.oldestFirst(op.sides().inGroup(gone.group().id())).stream()
                .findFirst()
                .ifPresent(next -> ChannelSides.setTimer(op, next, next, op.now()));
    }

    private static void heed(Operation op, Receiving.Ready reminder) {
        Ending.cleanUp(op, reminder.side());
        UUID handle = RenewalReminders.subject(reminder.message());
        StoredSide side = op.sides().tryLock(handle).orElse(null);
        if (side == null) {
            op.sides().find(handle).ifPresent(busy -> RenewalReminders.leave(op, busy, op.now() + TICK_MILLIS));
        } else if (looksAfter(side)) {
            boolean inUse = side.canSend(op.now())
                    && op.sides().inGroup(side.group().id()).size() == 1;
            long since = reminder.message().envelope().enqueuedAt();
            ChannelSides.setTimer(op, side, side, inUse ? whenIdle(since) : op.now());
        }
    }

    private void review() {
        StoredSide after = Inboxes.remove(op, side, inbox.all());
        if (!side.canSend(op.now())) {
            after = MessageRouter.abandon(op, after, reportError());
        }
        op.messages().settle(side, after, op.now());
        if (after.standing().transmitting()) {
            // Its predecessor may just have gone.
            LocalTransmitter.drain(op, after);
        } else if (side.standing().farIsLocal()) {
            reviewLocal(after);
        } else if (side.canSend(op.now())) {
            if (lane.size() == 1) {
                reviewRemote(after);
            }
        } else if (!RemoteSides.awaitsConsumption(op, side)) {
            Ending.end(op, after, null);
        }
    }

    private void reviewLocal(StoredSide emptied) {
        Optional<Inbox> peer =
                op.sides().tryLock(side.farHandle()).map(found -> op.messages().inbox(found, 1));
        Optional<Inbox> open = peer.filter(found -> !found.side().isClosed());
        if (peer.map(Renewal::isConsumed).orElseGet(() -> op.localPeer(side).isEmpty())) {
            // This takes a closed peer with it.
            Ending.cleanUp(op, emptied);
            open.ifPresent(found -> Ending.cleanUp(op, found.side()));
        } else if (open.isPresent()) {
            RenewalReminders.watch(op, open.get());
        } else {
            // A reader has the peer just now, or the reaper is about to.
            ChannelSides.setTimer(op, emptied, emptied, lane.size() > 1 ? op.now() + TICK_MILLIS : whenIdle(op.now()));
        }
    }

    private void reviewRemote(StoredSide emptied) {
        boolean idle = inbox.all().stream().anyMatch(message -> ChannelSides.showsIdle(message.payload(), side));
        if (!idle) {
            ChannelSides.setTimer(op, emptied, emptied, whenIdle(op.now()));
        } else if (side.counters().send() == 0) {
            Ending.end(op, emptied, null);
        } else {
            List<Envelope> request = MessageRouter.numbered(op, emptied, List.of(Payload.CLOSE_REQUEST));
            MessageRouter.store(
                    op, emptied, MessageRouter.send(op, emptied, MessageRouter.destination(op, emptied), request));
            StoredSide successor = ChannelSides.successor(op, side);
            op.sides().insert(successor, op.now());
            ChannelSides.setTimer(op, successor, successor, whenIdle(op.now()));
        }
    }

    private static boolean isConsumed(Inbox peer) {
        return peer.all().stream().allMatch(message -> message.payload().isSystem());
    }

    /** Logs the Error, if one has come, and returns why what the side had yet to transmit will not be delivered. */
    private String reportError() {
        Optional<BrokerError> error = inbox.all().stream()
                .flatMap(message -> ErrorBodies.read(message.payload()).stream())
                .findFirst();
        String from = op.serviceName(side);
        error.ifPresent(found -> op.transaction()
                .completionActions()
                .onCommit(() -> Log.CHANNEL_FAILED.log(
                        side.conversationId(), from, side.terms().farService(), found.code())));
        return error.map(BrokerError::description).orElse("The other side had ended.");
    }
}
