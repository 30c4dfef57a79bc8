package io.parley.engine.transport;

import io.parley.BrokerException;
import io.parley.engine.dialog.Beginning;
import io.parley.engine.dialog.DialogKind;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Reason;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.Trace;
import io.parley.engine.security.Credential;
import io.parley.engine.security.DialogKeys;
import io.parley.engine.security.Security;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.transport.link.PeerConnection;
import io.parley.engine.transport.link.WireIds;
import io.parley.engine.transport.wire.Wire.Content;
import io.parley.engine.transport.wire.Wire.Label;
import io.parley.engine.transport.wire.Wire.Packet;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Deals with one packet for this broker, in its lane's transaction. Nothing is said until that has committed. */
final class Inbound {
    private static final Reason STALE =
            new Reason(11290, "A message is more than 30 minutes old: it is a replay, or a broker's clock is wrong.");

    private final TransportContext context;
    private final Operation op;
    private final PeerConnection from;
    private final Packet packet;
    private final Label label;
    private final UUID handle;
    private final List<Consumer<Flights>> afterCommit;

    Inbound(
            TransportContext context,
            Operation op,
            PeerConnection from,
            Packet packet,
            List<Consumer<Flights>> afterCommit) {
        this.context = context;
        this.op = op;
        this.from = from;
        this.packet = packet;
        this.label = packet.getLabel();
        this.handle = Packets.receiver(label);
        this.afterCommit = afterCommit;
    }

    void take() {
        if (Packets.isStale(label, op.now())) {
            refuse(SecurityAudit.Kind.MESSAGE_REFUSED, STALE);
            return;
        }
        RemoteDialog known = op.storage().remoteDialogs().find(handle).orElse(null);
        StoredSide side = op.sides().find(handle).orElse(null);
        var sealing = new Sealing(context.security(), op.catalog());
        RemoteDialog expected = known == null && side != null
                ? RemoteDialog.begin(RemoteSides.terms(op, side), sealing.sealFor(side), null)
                : known;
        if (expected != null && (!isAbout(expected.terms()) || (known == null && label.getFromInitiator()))) {
            refuse(
                    SecurityAudit.Kind.MESSAGE_REFUSED,
                    new Reason(11209, "A message names a dialog that is not with its sender."));
            return;
        }
        Sealing.Unsealed said;
        try {
            said = sealing.unpack(packet, expected);
        } catch (BrokerException e) {
            refuse(SecurityAudit.Kind.MESSAGE_REFUSED, Reason.of(e));
            return;
        }
        afterCommit.add(flights -> op.meters()
                .add(Counter.TRANSPORT_FRAGMENTS_RECEIVED, said.content().getPiecesCount()));
        if (!said.content().getPiecesList().stream().allMatch(Pieces::isWellFormed)) {
            refuse(SecurityAudit.Kind.CORRUPT_FRAME, new Reason(9754, "A message is malformed."));
        } else if (known == null && side != null) {
            takeUntied(side, said);
        } else if (known == null) {
            takeUnknown(said);
        } else if (known.far().broker() == null || known.far().broker().equals(farBroker())) {
            takeKnown(known, side, said);
        } else {
            dismiss(said, DialogFaults.OTHER_COPY);
        }
    }

    /** For an initiator that, as far as its database knows, has sent no message to another broker. */
    private void takeUntied(StoredSide side, Sealing.Unsealed said) {
        if (side.standing().transmitting() && !side.standing().farIsLocal()) {
            afterCommit.add(flights -> flights.answered(handle, from, farBroker()));
        } else {
            dismiss(said, DialogFaults.sentWasLost(label.getToService()));
        }
    }

    private void takeUnknown(Sealing.Unsealed said) {
        Content content = said.content();
        if (!content.getOpening() || !label.getFromInitiator() || content.getPiecesCount() == 0) {
            dismiss(said, DialogFaults.FORGOTTEN);
            return;
        }
        RemoteDialog fresh = RemoteDialog.begin(
                Packets.terms(
                        label,
                        op.now(),
                        Math.min(content.getExpiresAt(), op.now() + 2 * Beginning.MAX_LIFETIME.toMillis())),
                seal(said),
                farBroker());
        RemoteDialog after = admit(heard(fresh, content, fresh.far().delivered()), null, content);
        // With nothing taken or refused there is nothing to remember.
        if (!after.intake().equals(fresh.intake())) {
            op.storage().remoteDialogs().insert(after);
            context.commitDurably(op, after);
            answer(SideStatus.of(op, after, op.sides().find(handle).orElse(null)), said.keys());
        }
    }

    private void takeKnown(RemoteDialog before, @Nullable StoredSide side, Sealing.Unsealed said) {
        Content content = said.content();
        if (!content.hasReceived() && !content.hasFault() && !SideStatus.isFinished(before, side, op.now())) {
            // A late answer to the question that came before the first message.
            return;
        }
        RemoteDialog after = compareAndAdmit(before, side, content);
        StoredSide current = after.intake().equals(before.intake())
                ? side
                : op.sides().find(handle).orElse(null);
        if (content.hasFault()) {
            boolean failedBefore = current == null || !current.canSend(op.now());
            current = takeFault(after, current, content);
            // The first question goes soon. Each answer repeats the fault, and must not bring the next one forward.
            if (!failedBefore && current != null && RemoteSides.awaitsConsumption(op, current, after)) {
                after = after.reviewedAgainAt(op.now() + context.settings().backOff(0));
            }
        }
        op.storage().remoteDialogs().update(before, after);
        if (current != null
                && current.signal() != Signal.ENDED
                && before.far().confirmedAt() != after.far().confirmedAt()) {
            op.kind(current).after(op, current, DialogKind.Event.PEER_FINISHED);
        }
        if (current != null && current.standing().transmitting()) {
            int priority = current.terms().priority();
            afterCommit.add(flights -> flights.wake(handle, priority));
        }
        boolean justFailed = before.intake().fault() == null && after.intake().fault() != null;
        if (content.getPiecesCount() > 0 || content.getAsksConfirmation() || justFailed) {
            Content.Builder standing = SideStatus.of(op, after, current);
            context.commitDurably(op, after);
            // A question is not answered with another, or two sides could go on for ever.
            answer(
                    standing.setAsksConfirmation(standing.getAsksConfirmation() && content.getPiecesCount() > 0),
                    said.keys());
        }
    }

    /** Takes the acknowledgement and the pieces, unless they show that this database has lost some of the dialog. */
    private RemoteDialog compareAndAdmit(RemoteDialog before, @Nullable StoredSide side, Content content) {
        var acknowledgement =
                Acknowledgement.of(content, before, side, op.storage().outgoing());
        if (acknowledgement instanceof Acknowledgement.Contradicted) {
            return wentBack(before, side, content, DialogFaults.sentWasLost(label.getToService()));
        }
        if (content.getAcknowledged() > before.intake().next().sequence()) {
            return wentBack(before, side, content, DialogFaults.receivedWasLost(label.getToService()));
        }
        RemoteDialog heard = heard(before, content, before.far().delivered());
        if (acknowledgement instanceof Acknowledgement.Confirmed confirmed) {
            heard = IdleDialogReviews.soon(heard(before, content, confirmed.delivered()), op.now());
            afterCommit.add(flights -> flights.acknowledge(handle, confirmed.position()));
        }
        RemoteDialog after = admit(heard, side, content);
        Trace.REMOTE_MESSAGE_ACK.emit(
                content.getPiecesCount() > 0 ? "Received with a Message" : "Received",
                Handles.conversationId(handle),
                from.peer(),
                Packets.decode(content.getReceived()));
        return after;
    }

    /** Fails the dialog. The peer's end is not recorded, since it would make dead letters say "never delivered". */
    private RemoteDialog wentBack(RemoteDialog before, @Nullable StoredSide side, Content content, Reason fault) {
        RemoteDialog.Far far = before.far();
        RemoteDialog after = before.with(
                new RemoteDialog.Far(farBroker(), true, far.delivered(), far.ended(), confirmedAt(far, content)));
        if (before.intake().fault() != null) {
            return after;
        }
        if (side != null) {
            RemoteSides.fail(op, side, before.intake().next().sequence(), fault);
        }
        audit(SecurityAudit.Kind.MESSAGE_REFUSED, fault);
        return after.with(before.intake().failed(fault)).reviewedAgainAt(op.now());
    }

    /** Gives the side the Error of the peer's broker. Returns the side as it is then. */
    private @Nullable StoredSide takeFault(RemoteDialog remote, @Nullable StoredSide side, Content content) {
        Reason fault = Packets.decode(content.getFault());
        boolean open = side != null && !RemoteSides.isFinished(side, op.now());
        // No application may be left to read the Error.
        if (DialogFaults.isWentBack(fault) ? remote.intake().fault() == null : open && !content.hasReceived()) {
            audit(SecurityAudit.Kind.MESSAGE_REFUSED, fault);
        }
        // A side that is ending needs no Error to make it end, if the peer can say what it has received.
        if (side == null
                || (side.hasEnded() && fault.number() == DialogFaults.GONE.number() && content.hasReceived())) {
            return side;
        }
        RemoteSides.fail(op, side, remote.intake().next().sequence(), fault);
        return op.sides().find(handle).orElse(null);
    }

    private RemoteDialog admit(RemoteDialog before, @Nullable StoredSide side, Content content) {
        var intake = new PacketIntake(op, before, side, farBroker());
        intake.take(content.getPiecesList());
        intake.obstacle().ifPresent(reason -> refuse(SecurityAudit.Kind.UNDELIVERABLE, reason));
        if (intake.sawDuplicate()) {
            audit(
                    SecurityAudit.Kind.DUPLICATE,
                    new Reason(11218, "A message that had been received before was not queued again."));
        }
        Reason fault = intake.remote().intake().fault();
        if (fault != null && before.intake().fault() == null) {
            audit(SecurityAudit.Kind.MESSAGE_REFUSED, fault);
        }
        return intake.remote();
    }

    private RemoteDialog heard(RemoteDialog remote, Content content, RemoteDialog.Delivered delivered) {
        RemoteDialog.Far far = remote.far();
        // A broker that does not have the dialog cannot say what it once took of it.
        boolean hasDialog = content.hasReceived();
        return remote.with(new RemoteDialog.Far(
                farBroker(),
                far.opened() || hasDialog,
                delivered,
                far.ended() || (hasDialog && content.getEnded()),
                confirmedAt(far, content)));
    }

    private long confirmedAt(RemoteDialog.Far far, Content content) {
        return far.confirmedAt() == 0 && content.getFinished()
                ? Math.max(op.now(), label.getSentAt())
                : far.confirmedAt();
    }

    private RemoteDialog.Seal seal(Sealing.Unsealed said) {
        DialogKeys keys = said.keys();
        if (keys == null) {
            return RemoteDialog.Seal.NONE;
        }
        Security security = context.security();
        Credential signer = said.signer();
        String user = signer == null
                ? null
                : security.principals(op.catalog()).userOf(signer).orElse(null);
        return new RemoteDialog.Seal(true, keys.wrap(security.keys()), user);
    }

    /** Answers for a dialog that this broker does not have with the sender. */
    private void dismiss(Sealing.Unsealed said, Reason fault) {
        Content.Builder content = Content.newBuilder().setEnded(true).setFinished(true);
        if (said.content().getPiecesCount() > 0) {
            audit(SecurityAudit.Kind.UNDELIVERABLE, fault);
            answer(content.setFault(Packets.encode(fault)), said.keys());
        } else if (said.content().getAsksConfirmation()) {
            // An initiator that is still opening does not expect its dialog to be known.
            answer(said.content().getOpening() ? content : content.setFault(Packets.encode(fault)), said.keys());
        }
    }

    private void answer(Content.Builder content, @Nullable DialogKeys keys) {
        Packet.Builder answer = Packets.answerTo(packet, op.catalog().broker().id(), op.now());
        if (packet.getReturning()) {
            // An answer has no trail to follow, so the answer to one goes by routes.
            answer.setReturning(false).setHopsRemaining(Packets.MAX_HOPS);
        }
        Trace.REMOTE_MESSAGE_ACK.emit("Sent", Handles.conversationId(handle), from.peer(), "");
        afterCommit.add(flights -> from.send(Sealing.pack(answer, content, keys)));
    }

    private boolean isAbout(RemoteDialog.Terms terms) {
        return terms.equals(Packets.terms(label, terms.createdAt(), terms.expiresAt()));
    }

    private UUID farBroker() {
        return WireIds.of(label.getFromBroker());
    }

    private void refuse(SecurityAudit.Kind kind, Reason reason) {
        afterCommit.add(flights -> context.refuse(kind, from, packet, reason));
    }

    private void audit(SecurityAudit.Kind kind, Reason reason) {
        afterCommit.add(
                flights -> context.security().audit().record(kind, from.peer(), Packets.conversation(label), reason));
    }
}
