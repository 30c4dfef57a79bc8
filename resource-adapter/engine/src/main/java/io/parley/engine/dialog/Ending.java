package io.parley.engine.dialog;

import io.parley.BrokerError;
import io.parley.DialogState;
import io.parley.engine.dialog.receive.DeadLetters;
import io.parley.engine.dialog.receive.Retention;
import io.parley.engine.dialog.receive.UnreadMessages;
import io.parley.engine.dialog.send.Destination;
import io.parley.engine.dialog.send.Destinations;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.Trace;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** END CONVERSATION. The first side to end stays, closed, for what is still on its way; the second removes both. */
public final class Ending {
    private Ending() {}

    /** Ends a locked side, with the application's error if it gives one. */
    public static void end(Operation op, StoredSide side, @Nullable BrokerError error) {
        if (side.hasEnded()) {
            throw CallErrors.wrongState(8427, "END CONVERSATION", side, op.now());
        }
        Optional<StoredSide> peer = op.localPeer(side);
        Trace.CONVERSATION.of(error == null ? "END CONVERSATION" : "END CONVERSATION WITH ERROR", side, "");
        op.transaction().count(Counter.DIALOGS_ENDED, 1);
        boolean conversing = side.state(op.now()) == DialogState.CONVERSING;
        StoredSide after = side;
        if (!conversing || error != null) {
            after = MessageRouter.abandon(op, after, "Its dialog was ended first.");
        }
        boolean anyoneToTell = conversing && (after.standing().transmitting() || isLinked(op, after));
        Destination destination = anyoneToTell ? MessageRouter.destination(op, after) : null;
        Retention.delete(op, after);
        after = UnreadMessages.setAside(op, after, UnreadMessages.AT_END);
        List<Envelope> ending = MessageRouter.numbered(
                op, after, List.of(error == null ? Payload.END_DIALOG : ErrorBodies.payload(error, 0)));
        if (destination != null) {
            after = MessageRouter.send(op, after, destination, ending);
        } else if (error != null && side.state(op.now()) == DialogState.DISCONNECTED_INBOUND) {
            DeadLetters.undelivered(op, after, ending, "The other side had ended before this Error was raised.");
        }
        if (after.standing().transmitting()) {
            op.messages().settleEmpty(side, after.in(DialogState.DISCONNECTED_OUTBOUND), op.now());
        } else {
            close(op, side, after, peer);
        }
    }

    /** Accounts for a side that has been deleted along with its only message. */
    public static void wentWithItsMessage(Operation op, StoredSide side) {
        Trace.CONVERSATION.of("END CONVERSATION", side, "");
        op.transaction().count(Counter.DIALOGS_ENDED, 1);
        Trace.CONVERSATION.of("Terminate Dialog", side, "");
        op.kind(side).after(op, side, DialogKind.Event.LEFT_GROUP);
        traceIfGroupIsGone(op, side);
    }

    /** Ends a side unless it has ended or gone. */
    public static void endIfOpen(Operation op, UUID handle) {
        op.sides().lockToEnd(handle).filter(side -> !side.hasEnded()).ifPresent(side -> end(op, side, null));
    }

    /** WITH CLEANUP (END-6). */
    public static void cleanUp(Operation op, StoredSide side) {
        Trace.CONVERSATION.of("END CONVERSATION WITH CLEANUP", side, "");
        op.transaction().count(Counter.DIALOGS_ENDED, 1);
        Optional<StoredSide> peer = op.localPeer(side);
        Retention.delete(op, side);
        StoredSide after =
                MessageRouter.withdraw(op, side, page -> page.forEach(held -> Bodies.release(op, held.payload())));
        removeAlone(op, side, UnreadMessages.discard(op, after), peer);
    }

    /** Removes a locked side in any state, because of a change of definitions. Its messages become dead letters. */
    public static void erase(Operation op, StoredSide side, String reason, @Nullable BrokerError forPeer) {
        StoredSide after = forPeer == null ? side : DialogErrors.tellPeer(op, side, forPeer);
        Retention.delete(op, after);
        after = UnreadMessages.setAside(op, MessageRouter.abandon(op, after, reason), reason);
        removeAlone(op, side, after, op.localPeer(side));
    }

    /** Removes a side whose peer may go on. Its group key stays, by which an erasure finds what it has sent. */
    private static void removeAlone(Operation op, StoredSide before, StoredSide after, Optional<StoredSide> peer) {
        boolean peerStays = peer.isPresent() && !removeIfClosed(op, peer.get());
        String key = peerStays ? DeadLetters.groupKey(op, before) : null;
        remove(op, before, after);
        if (key != null) {
            op.storage().groupKeys().keep(before.handle(), key);
        }
    }

    /** Closes a side that has nothing left in its queue or to transmit. */
    public static void close(Operation op, StoredSide before, StoredSide after, Optional<StoredSide> peer) {
        if (peer.isEmpty() || removeIfClosed(op, peer.get())) {
            remove(op, before, after);
        } else {
            op.messages().settleEmpty(before, after.in(DialogState.CLOSED), op.now());
            leaveGroup(op, before);
        }
    }

    private static boolean isLinked(Operation op, StoredSide side) {
        return side.standing().farIsLocal()
                || Destinations.of(op, side) instanceof Destination.Remote
                || RemoteSides.find(op, side).isPresent();
    }

    // If the reaper has the peer just now, both stay closed, and it removes them on a later round.
    private static boolean removeIfClosed(Operation op, StoredSide peer) {
        Optional<StoredSide> closed =
                peer.isClosed() ? op.sides().tryLock(peer.handle()).filter(StoredSide::isClosed) : Optional.empty();
        closed.ifPresent(side -> remove(op, side, UnreadMessages.setAside(op, side, UnreadMessages.AFTER_END)));
        return closed.isPresent();
    }

    private static void remove(Operation op, StoredSide before, StoredSide after) {
        op.messages().forget(after);
        op.sides().delete(before);
        Trace.CONVERSATION.of("Terminate Dialog", before, "");
        leaveGroup(op, before);
    }

    private static void leaveGroup(Operation op, StoredSide side) {
        if (!side.isClosed()) {
            op.sides().dropGroupIfEmpty(side.group().id());
            op.kind(side).after(op, side, DialogKind.Event.LEFT_GROUP);
            traceIfGroupIsGone(op, side);
        }
    }

    private static void traceIfGroupIsGone(Operation op, StoredSide side) {
        if (Trace.CONVERSATION_GROUP.isOn()
                && op.sides().inGroup(side.group().id()).isEmpty()) {
            Trace.CONVERSATION_GROUP.emit("Drop", null, side.group().id(), op.serviceName(side));
        }
    }
}
