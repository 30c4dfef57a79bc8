package io.parley.engine.transport;

import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Handles;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.StoredSide;
import io.parley.engine.security.DialogKeys;
import io.parley.engine.transport.link.PeerConnection;
import io.parley.engine.transport.wire.Wire.Content;
import io.parley.engine.transport.wire.Wire.Packet;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Looks after remote dialogs on which nothing is sent. It deletes needless tombstones, and prompts silent peers, which
 * also shows whether either database has lost a part of the dialog.
 */
record IdleDialogReviews(TransportContext context, Operation op, List<Runnable> sends) {
    private static final int LONGEST_BACK_OFF = Integer.MAX_VALUE;

    private static final long LONGEST_SILENCE = Duration.ofDays(1).toMillis();

    /** The peer has just acknowledged something, and may yet lose it. */
    static RemoteDialog soon(RemoteDialog remote, long now) {
        return remote.reviewedAgainAt(Math.min(remote.reviewAt(), now + RemoteDialog.GRACE_MILLIS));
    }

    void review(UUID handle) {
        var table = op.storage().remoteDialogs();
        RemoteDialog remote =
                table.find(handle).filter(found -> found.reviewAt() <= op.now()).orElse(null);
        if (remote == null) {
            return;
        }
        StoredSide side = op.sides().find(handle).orElse(null);
        if (side == null && op.now() >= remote.needlessAt()) {
            RemoteSides.forget(op, remote);
            return;
        }
        boolean unconfirmed =
                remote.far().confirmedAt() == 0 && op.now() < remote.terms().expiresAt();
        long next;
        if (unconfirmed && (side == null || hasFailed(remote, side) || isIdle(side))) {
            next = op.now() + prompt(remote, side);
        } else {
            next = side == null ? remote.needlessAt() : op.now() + pause(remote);
        }
        RemoteDialog after =
                SideStatus.isFinished(remote, side, op.now()) ? RemoteSides.dropPartialBody(op, remote) : remote;
        table.update(remote, after.reviewedAgainAt(next));
    }

    /** The longer a dialog has been open, the longer it is likely to stay so. */
    private long pause(RemoteDialog remote) {
        long age = op.now() - remote.terms().createdAt();
        return Math.max(RemoteDialog.GRACE_MILLIS, Math.min(age / 2, LONGEST_SILENCE));
    }

    private boolean isIdle(StoredSide side) {
        return side.canSend(op.now()) && !side.standing().transmitting();
    }

    private boolean hasFailed(RemoteDialog remote, StoredSide side) {
        return remote.intake().fault() != null || RemoteSides.awaitsConsumption(op, side, remote);
    }

    /** Tells the peer how the side stands, and asks how it does. Returns how long to wait before doing so again. */
    private long prompt(RemoteDialog remote, @Nullable StoredSide side) {
        RemoteDialog.Terms terms = remote.terms();
        UUID to = remote.far().broker();
        Reachability reach = context.reach(op.dialogs()
                .routes(op.catalog())
                .find(terms.farService(), to, Handles.conversationId(terms.handle()), op.now()));
        PeerConnection connection = reach.connection();
        if (connection == null && reach.failure() == null) {
            return context.settings().backOff(0);
        }
        if (connection != null) {
            var sealing = new Sealing(context.security(), op.catalog());
            Packet.Builder packet = Packet.newBuilder()
                    .setHopsRemaining(Packets.MAX_HOPS)
                    .setLabel(Packets.label(terms, op.catalog().broker().id(), to, op.now()));
            Content.Builder content = SideStatus.of(op, remote, side).setAsksConfirmation(true);
            context.commitDurably(op, remote);
            sends.add(() -> {
                DialogKeys keys = sealing.keys(remote);
                if (keys != null) {
                    sealing.partiesIfAny(terms)
                            .ifPresent(parties -> packet.setOffer(sealing.offer(terms, parties, keys)));
                }
                connection.send(Sealing.pack(packet, content, keys));
            });
        }
        boolean urgent = side == null ? remote.intake().fault() != null && connection == null : hasFailed(remote, side);
        if (urgent) {
            return context.settings().backOff(LONGEST_BACK_OFF);
        }
        return side == null || connection == null ? RemoteDialog.GRACE_MILLIS : pause(remote);
    }
}
