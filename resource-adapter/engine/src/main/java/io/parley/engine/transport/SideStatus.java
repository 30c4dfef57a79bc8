package io.parley.engine.transport;

import io.parley.Side;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Handles;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.transport.wire.Wire.Content;
import org.jspecify.annotations.Nullable;

/** What a side says of itself in every packet, whether it brings messages or only answers. */
final class SideStatus {
    private SideStatus() {}

    /** @param side null if it has gone, or has yet to be created */
    static Content.Builder of(Operation op, RemoteDialog remote, @Nullable StoredSide side) {
        RemoteDialog.Intake intake = remote.intake();
        boolean finished = isFinished(remote, side, op.now());
        Content.Builder content = Content.newBuilder()
                .setOpening(isOpening(remote))
                .setExpiresAt(remote.terms().expiresAt())
                .setReceived(Packets.encode(intake.next()))
                .setReceivedStamp(intake.stamp())
                .setAcknowledged(remote.far().acknowledged())
                .setEnded(finished || (side != null && side.hasEnded()))
                .setFinished(finished && !keepsSuccessorWaiting(op, side))
                .setAsksConfirmation(finished && remote.far().confirmedAt() == 0);
        return intake.fault() == null ? content : content.setFault(Packets.encode(intake.fault()));
    }

    static boolean isOpening(RemoteDialog remote) {
        return Handles.side(remote.handle()) == Side.INITIATOR && !remote.far().opened();
    }

    static boolean isFinished(RemoteDialog remote, @Nullable StoredSide side, long now) {
        if (remote.intake().fault() != null || now >= remote.terms().expiresAt()) {
            return true;
        }
        if (side == null) {
            return !awaitsFirstMessage(remote);
        }
        return RemoteSides.isFinished(side, now)
                || (side.hasEnded()
                        && remote.far().acknowledged() >= side.counters().send());
    }

    /** Whether a replaceable dialog that did not end in order is still being read, so that the next must wait. */
    private static boolean keepsSuccessorWaiting(Operation op, @Nullable StoredSide side) {
        return side != null
                && op.kind(side).isReplaceable()
                && side.side() == Side.TARGET
                && !side.hasEnded()
                && side.signal() != Signal.ENDED;
    }

    /** A target's side is created when its first message is whole. */
    static boolean awaitsFirstMessage(RemoteDialog remote) {
        return Handles.side(remote.handle()) == Side.TARGET
                && remote.intake().next().sequence() == 0;
    }
}
