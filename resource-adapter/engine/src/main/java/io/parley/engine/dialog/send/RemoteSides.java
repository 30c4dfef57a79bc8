package io.parley.engine.dialog.send;

import io.parley.BrokerError;
import io.parley.DialogState;
import io.parley.Side;
import io.parley.engine.dialog.ErrorBodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.UnreadMessages;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Reason;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.messages.ChunkTable;
import io.parley.engine.store.transport.OutgoingMessages;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the rules of dialogs do differently for a side whose peer is in another broker. */
public final class RemoteSides {
    /** How many batches of remote work can be under way at once in a broker. */
    public static final int LANES = 4;

    private RemoteSides() {}

    /** The same for both sides of a dialog. */
    public static int lane(UUID handle) {
        return Math.floorMod(Handles.conversationId(handle).hashCode(), LANES);
    }

    /** Whoever holds this may write the lane's {@link RemoteDialog}s, and must never wait for a group. */
    public static void lockLane(Operation op, int lane) {
        op.locks().enter();
        op.locks().lock("transport lane " + lane);
    }

    /** Empty for a side that has neither sent to another broker nor been created by one. */
    public static Optional<RemoteDialog> find(Operation op, StoredSide side) {
        return side.standing().farIsLocal()
                ? Optional.empty()
                : op.storage().remoteDialogs().find(side.handle());
    }

    /**
     * Leaves a gap in the place of a locked side's message in the transmission queue. Returns false, and changes nothing,
     * if the message goes in fragments, of which another broker may have some.
     */
    public static boolean withdraw(Operation op, StoredSide side, Envelope message) {
        if (!side.standing().farIsLocal()) {
            lockLane(op, lane(side.handle()));
        }
        if (message.payload().body().length() > ChunkTable.CHUNK_LENGTH
                && find(op, side).isPresent()) {
            return false;
        }
        op.storage().transmissionQueue().replaceByGap(side.handle(), message);
        return true;
    }

    /** The terms of a side that is about to send to another broker for the first time. */
    public static RemoteDialog.Terms terms(Operation op, StoredSide side) {
        StoredSide.Terms own = side.terms();
        return new RemoteDialog.Terms(
                side.handle(), op.serviceName(side), own.farService(), own.contract(), op.now(), own.expiresAt());
    }

    /** Whether a side will never transmit another message. */
    public static boolean isFinished(StoredSide side, long now) {
        boolean ending =
                side.standing().state() == DialogState.DISCONNECTED_OUTBOUND && !LocalTransmitter.isOver(side, now);
        return !ending && !side.canSend(now);
    }

    /**
     * Whether a replaceable dialog has failed, and its receiver may still have messages of it to read. The receiver says
     * that it has finished only once it has none.
     */
    public static boolean awaitsConsumption(Operation op, StoredSide side, RemoteDialog remote) {
        return op.kind(side).isReplaceable()
                && side.side() == Side.INITIATOR
                && side.state(op.now()) == DialogState.ERROR
                && remote.far().confirmedAt() == 0
                && op.now() < side.terms().expiresAt();
    }

    /** The same for a side that need not have sent to another broker. */
    public static boolean awaitsConsumption(Operation op, StoredSide side) {
        return find(op, side)
                .filter(remote -> awaitsConsumption(op, side, remote))
                .isPresent();
    }

    /** Gives a side a broker's Error, without its group's lock, unless it has had a signal. */
    public static void fail(Operation op, StoredSide side, long sequence, Reason fault) {
        if (!isFinished(side, op.now())) {
            var error = new BrokerError(-Math.abs(fault.number()), fault.text());
            Arrivals.enqueue(op, side, List.of(new Envelope(sequence, op.now(), ErrorBodies.payload(error, 0))));
        }
    }

    /**
     * Removes some of a locked side's acknowledged messages from the transmission queue, and closes the side if it was
     * waiting only for that.
     *
     * @param from the lowest number that may still be there
     * @param status why the other messages wait; null to leave it
     * @return the same for next time
     */
    public static long settle(Operation op, StoredSide side, RemoteDialog remote, long from, @Nullable String status) {
        RemoteDialog.Far far = remote.far();
        var outgoing = op.storage().outgoing();
        List<OutgoingMessages.Stub> acknowledged =
                from < far.acknowledged() ? outgoing.stubs(side.handle(), from, far.acknowledged()) : List.of();
        outgoing.delete(side.handle(), acknowledged);
        op.transaction().count(Counter.TRANSMISSION_MESSAGES_DEQUEUED, acknowledged.size());
        op.transaction().completionActions().onCommit(() -> op.meters().passed(side, acknowledged.size()));
        for (OutgoingMessages.Stub message : acknowledged) {
            if (message.chunksId() != null) {
                op.storage().bodies().release(message.chunksId(), message.bodyLength());
            }
        }
        long settled = acknowledged.isEmpty()
                ? far.acknowledged()
                : acknowledged.get(acknowledged.size() - 1).sequence() + 1;
        StoredSide after = far.broker() == null ? side : side.linkedTo(far.broker(), false);
        if (settled >= side.counters().send()) {
            op.storage().transmissionQueue().deleteStatus(side.handle());
            after = after.transmitting(false);
        } else if (LocalTransmitter.isOver(side, op.now())) {
            after = MessageRouter.abandon(op, after, LocalTransmitter.whyOver(op, side));
        } else if (side.hasEnded() && far.ended() && (far.confirmedAt() != 0 || !holdsError(op, side))) {
            after = MessageRouter.abandon(op, after, "The other side had ended.");
        } else if (status != null) {
            op.storage().transmissionQueue().updateStatus(side.handle(), status);
        }
        LocalTransmitter.storeOrClose(op, side, after);
        return settled;
    }

    /** Has the transport tell the peer of a broker's Error. All other work must have been kept out. */
    public static void tellPeer(Operation op, StoredSide side, BrokerError error) {
        find(op, side).filter(remote -> remote.intake().fault() == null).ifPresent(remote -> {
            RemoteDialog.Intake failed = remote.intake().failed(new Reason(-error.code(), error.description()));
            op.storage().remoteDialogs().update(remote, remote.with(failed).reviewedAgainAt(op.now()));
        });
    }

    /** Deletes a tombstone. */
    public static void forget(Operation op, RemoteDialog remote) {
        dropPartialBody(op, remote);
        op.storage().remoteDialogs().delete(remote.handle());
    }

    /** A new broker must say nothing about the old one's dialogs, which may live on in the original database. */
    public static void forgetAll(Operation op) {
        var table = op.storage().remoteDialogs();
        for (List<UUID> page = table.due(Long.MAX_VALUE, UnreadMessages.PAGE);
                !page.isEmpty();
                page = table.due(Long.MAX_VALUE, UnreadMessages.PAGE)) {
            page.forEach(handle -> table.find(handle).ifPresent(remote -> forget(op, remote)));
        }
    }

    /** Lets go of a message that has arrived in part, and never will in whole. */
    public static RemoteDialog dropPartialBody(Operation op, RemoteDialog remote) {
        RemoteDialog.Intake intake = remote.intake();
        if (intake.partialBody() == null) {
            return remote;
        }
        op.storage().bodies().release(intake.partialBody(), (long) intake.next().fragment() * ChunkTable.CHUNK_LENGTH);
        return remote.with(intake.withoutPartialBody());
    }

    // An Error is still wanted by a side that has ended, which keeps it as a dead letter.
    private static boolean holdsError(Operation op, StoredSide side) {
        return op.storage().transmissionQueue().first(side.handle(), 1).stream()
                .anyMatch(held -> held.payload().isError());
    }
}
