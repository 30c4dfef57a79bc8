package io.parley.engine.patterns;

import io.parley.BrokerError;
import io.parley.engine.dialog.Dispatch;
import io.parley.engine.dialog.Ending;
import io.parley.engine.dialog.ErrorBodies;
import io.parley.engine.dialog.Inboxes;
import io.parley.engine.dialog.LocalTransmitter;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.Receiving;
import io.parley.engine.dialog.RemoteSides;
import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Log;
import io.parley.engine.model.Payload;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.store.Claim;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Receives for the sending sides of channels, and removes each dialog that is idle or has failed.
 *
 * <p>A dialog goes only once its receiver has consumed it. Within one broker the receiver's queue shows that. Another
 * broker is sent a close request behind the messages, and ends its side when it gets there; a successor is begun at the
 * same moment, which holds what is sent meanwhile. If the dialog fails instead, the transport asks that broker until its
 * side has gone. Nothing here waits for a lock.
 */
final class Renewal {
    private static final long IDLE_MILLIS = 60_000;
    private static final long TICK_MILLIS = 1000;
    private static final int SIDES_PER_TRANSACTION = 50;

    private final Operation op;
    private final Inbox inbox;
    private final Endpoint side;
    private final List<Endpoint> lane;

    private Renewal(Operation op, Inbox inbox) {
        this.op = op;
        this.inbox = inbox;
        this.lane = ChannelSides.oldestFirst(
                op.endpoints().inGroup(inbox.endpoint().group().id()));
        // A claim need not have read the peer's signal.
        this.side = lane.stream()
                .filter(found -> found.handle().equals(inbox.endpoint().handle()))
                .findFirst()
                .orElseThrow();
    }

    /** Looks at some sides that have a timer or an Error. Returns whether there may be more. */
    static boolean reviewSome(Operation op) {
        Catalog catalog = op.catalog();
        var request = new Claim.Request(catalog.id(BuiltIns.CHANNEL_QUEUE.key()), catalog.version(), op.now(), 1);
        for (int i = 0; i < SIDES_PER_TRANSACTION; i++) {
            Claim claim = op.messages().claim(request, Set.of());
            List<Receiving.Ready> ready = Receiving.ready(op, claim, Inbox.ErrorOrder.FIRST, 1);
            if (claim.outcome() != Claim.Outcome.CLAIMED) {
                return false;
            }
            claim.inboxes().stream()
                    .filter(found -> !ready.isEmpty()
                            && found.endpoint().equals(ready.get(0).side()))
                    .forEach(found -> new Renewal(op, found).review());
        }
        return true;
    }

    /** When to look at a side again. Timers fall on whole ticks, so that many share one round of background work. */
    static long whenIdle(Operation op) {
        return (op.now() + IDLE_MILLIS) / TICK_MILLIS * TICK_MILLIS;
    }

    private void review() {
        Endpoint after = Inboxes.remove(op, side, inbox.all());
        if (!side.canSend(op.now())) {
            after = Dispatch.abandon(op, after, reportError());
        }
        op.messages().settle(side, after, op.now());
        if (side.standing().farIsLocal()) {
            reviewLocal(after);
        } else if (RemoteSides.awaitsConsumption(op, side)) {
            lookAgain(after, 0);
        } else if (!side.canSend(op.now())) {
            Ending.end(op, after, null);
            releaseSuccessor();
        } else if (!hasSuccessor()) {
            reviewRemote(after);
        }
    }

    private void reviewLocal(Endpoint emptied) {
        Optional<Endpoint> peer = op.endpoints().tryLock(side.farHandle());
        boolean consumed =
                peer.map(this::isConsumed).orElseGet(() -> op.localPeer(side).isEmpty());
        if (consumed && !emptied.standing().transmitting()) {
            peer.ifPresent(found -> Ending.cleanUp(op, found));
            Ending.cleanUp(op, emptied);
            releaseSuccessor();
        } else {
            lookAgain(emptied, peer.map(this::frontsDeliveryTime).orElse(0L));
        }
    }

    /** The dialog cannot have been consumed before this time, so there is no need to look at it until then. */
    private long frontsDeliveryTime(Endpoint peer) {
        return op.messages().inbox(peer, 1).inOrder().stream()
                .mapToLong(message -> message.payload().notBefore())
                .findFirst()
                .orElse(0);
    }

    private void lookAgain(Endpoint emptied, long notBefore) {
        long soonest = hasSuccessor() ? op.now() + TICK_MILLIS : whenIdle(op);
        ChannelSides.setTimer(op, emptied, emptied, Math.max(soonest, notBefore));
    }

    private void reviewRemote(Endpoint emptied) {
        boolean idle = inbox.all().stream().anyMatch(message -> ChannelSides.showsIdle(message.payload(), side));
        if (!idle || side.standing().transmitting() || lane.size() > 1) {
            ChannelSides.setTimer(op, emptied, emptied, whenIdle(op));
        } else if (side.counters().send() == 0) {
            Ending.end(op, emptied, null);
        } else {
            List<Envelope> request = Dispatch.numbered(op, emptied, List.of(Payload.CLOSE_REQUEST));
            Dispatch.store(op, emptied, Dispatch.send(op, emptied, Dispatch.destination(op, emptied), request));
            Endpoint successor = ChannelSides.successor(op, side);
            op.endpoints().insert(successor);
            ChannelSides.setTimer(op, successor, successor, whenIdle(op));
        }
    }

    private boolean isConsumed(Endpoint peer) {
        return op.messages().inbox(peer, 1).all().stream()
                .allMatch(message -> message.payload().isSystem());
    }

    private boolean hasSuccessor() {
        return !lane.get(lane.size() - 1).handle().equals(side.handle());
    }

    private void releaseSuccessor() {
        if (hasSuccessor() && lane.get(0).handle().equals(side.handle())) {
            Endpoint next = lane.get(1);
            if (next.counters().send() == 0) {
                Ending.cleanUp(op, next);
            } else {
                LocalTransmitter.drain(op, next);
            }
        }
    }

    /** Logs the Error, if one has come, and returns why what the side had yet to transmit will not be delivered. */
    private String reportError() {
        Optional<BrokerError> error = inbox.all().stream()
                .flatMap(message -> ErrorBodies.read(message.payload()).stream())
                .findFirst();
        String from = op.serviceName(side);
        error.ifPresent(found -> op.transaction()
                .aftermath()
                .onCommit(() -> Log.CHANNEL_FAILED.log(
                        side.conversationId(), from, side.terms().farService(), found.code())));
        return error.map(BrokerError::description).orElse("The other side had ended.");
    }
}
