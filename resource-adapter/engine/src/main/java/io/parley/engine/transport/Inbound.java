package io.parley.engine.transport;

import io.parley.BrokerException;
import io.parley.engine.dialog.Beginning;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.RemoteSides;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Cursor;
import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Reason;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.Trace;
import io.parley.engine.security.Audit;
import io.parley.engine.security.Credential;
import io.parley.engine.security.DialogKeys;
import io.parley.engine.security.Security;
import io.parley.engine.store.transport.RemoteDialogTable;
import io.parley.engine.transport.link.Ids;
import io.parley.engine.transport.link.Outlet;
import io.parley.engine.transport.wire.Wire.Content;
import io.parley.engine.transport.wire.Wire.Label;
import io.parley.engine.transport.wire.Wire.Packet;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Deals with one packet for this broker, in its lane's transaction. Nothing is said until that has committed. */
final class Inbound {
    static final Reason GONE =
            new Reason(8462, "The other side of the dialog no longer exists, as after END CONVERSATION WITH CLEANUP.");

    private static final Reason STALE =
            new Reason(11290, "A message is more than 30 minutes old: it is a replay, or a broker's clock is wrong.");
    private static final Reason OTHER_COPY =
            new Reason(8495, "Another broker with the target service answered this dialog first.");
    private static final Reason RESTORED = new Reason(
            9720,
            "More messages were acknowledged than were sent: the sender's database was restored to an earlier time.");

    private final Station station;
    private final Operation op;
    private final Outlet from;
    private final Packet packet;
    private final Label label;
    private final UUID handle;
    private final List<Consumer<Flights>> afterCommit;

    Inbound(Station station, Operation op, Outlet from, Packet packet, List<Consumer<Flights>> afterCommit) {
        this.station = station;
        this.op = op;
        this.from = from;
        this.packet = packet;
        this.label = packet.getLabel();
        this.handle = Packets.receiver(label);
        this.afterCommit = afterCommit;
    }

    void take() {
        if (Packets.isStale(label, op.now())) {
            refuse(Audit.Kind.MESSAGE_REFUSED, STALE);
            return;
        }
        RemoteDialog known = new RemoteDialogTable(op.sql()).find(handle).orElse(null);
        Endpoint side = op.endpoints().find(handle).orElse(null);
        if (known == null ? side != null : !isAbout(known.terms())) {
            refuse(
                    Audit.Kind.MESSAGE_REFUSED,
                    new Reason(11209, "A message names a dialog that is not with its sender."));
            return;
        }
        var sealing = new Sealing(station.security(), op.catalog());
        Sealing.Unsealed said;
        try {
            said = sealing.unpack(packet, known);
        } catch (BrokerException e) {
            refuse(Audit.Kind.MESSAGE_REFUSED, Reason.of(e));
            return;
        }
        afterCommit.add(flights -> op.meters()
                .add(Counter.TRANSPORT_FRAGMENTS_RECEIVED, said.content().getPiecesCount()));
        if (!said.content().getPiecesList().stream().allMatch(Pieces::isWellFormed)) {
            refuse(Audit.Kind.CORRUPT_FRAME, new Reason(9754, "A message is malformed."));
        } else if (known == null) {
            takeUnknown(said);
        } else if (known.far().broker() == null || known.far().broker().equals(farBroker())) {
            takeKnown(known, side, said);
        } else {
            dismiss(said, OTHER_COPY);
        }
    }

    private void takeUnknown(Sealing.Unsealed said) {
        Content content = said.content();
        if (!content.getOpening() || !label.getFromInitiator() || content.getPiecesCount() == 0) {
            dismiss(said, GONE);
            return;
        }
        RemoteDialog fresh = RemoteDialog.begin(
                Packets.terms(
                        label,
                        op.now(),
                        Math.min(content.getExpiresAt(), op.now() + 2 * Beginning.MAX_LIFETIME.toMillis())),
                seal(said));
        RemoteDialog after = admit(heard(fresh, content), null, content);
        // With nothing taken or refused there is nothing to remember, and the initiator may yet turn to another broker.
        if (!after.intake().equals(fresh.intake())) {
            new RemoteDialogTable(op.sql()).insert(after);
            answer(Standings.of(after, op.endpoints().find(handle).orElse(null), op.now()), said.keys());
        }
    }

    private void takeKnown(RemoteDialog before, @Nullable Endpoint side, Sealing.Unsealed said) {
        Content content = said.content();
        Cursor received = Packets.decode(content.getReceived());
        RemoteDialog after;
        if (side != null && received.sequence() > side.counters().send()) {
            RemoteSides.fail(op, side, before.intake().next().sequence(), RESTORED);
            RemoteDialog.Intake intake = before.intake();
            after = before.with(new RemoteDialog.Intake(intake.next(), intake.partialBody(), RESTORED))
                    .reviewedAgainAt(op.now());
        } else {
            after = admit(heard(before, content), side, content);
            afterCommit.add(flights -> flights.acknowledge(handle, received));
            Trace.REMOTE_MESSAGE_ACK.emit(
                    content.getPiecesCount() > 0 ? "Received with a Message" : "Received",
                    Handles.conversationId(handle),
                    from.peer(),
                    received);
        }
        Endpoint current = after.intake().equals(before.intake())
                ? side
                : op.endpoints().find(handle).orElse(null);
        Reason fault = content.hasFault() ? Packets.decode(content.getFault()) : null;
        // A side that is ending needs no Error to make it end.
        if (current != null && fault != null && !(current.hasEnded() && fault.number() == GONE.number())) {
            boolean failedBefore = !current.canSend(op.now());
            RemoteSides.fail(op, current, after.intake().next().sequence(), fault);
            current = op.endpoints().find(handle).orElse(null);
            // The first question goes soon. Each answer repeats the fault, and must not bring the next one forward.
            if (!failedBefore && current != null && RemoteSides.awaitsConsumption(current, after, op.now())) {
                after = after.reviewedAgainAt(op.now() + station.settings().backOff(0));
            }
        }
        new RemoteDialogTable(op.sql()).update(before, after);
        if (current != null && current.standing().transmitting()) {
            int priority = current.terms().priority();
            afterCommit.add(flights -> flights.wake(handle, priority));
        }
        if (content.getPiecesCount() > 0 || content.getAsksConfirmation()) {
            Content.Builder standing = Standings.of(after, current, op.now());
            // A question is not answered with another, or two sides could go on for ever.
            answer(
                    standing.setAsksConfirmation(standing.getAsksConfirmation() && content.getPiecesCount() > 0),
                    said.keys());
        }
    }

    private RemoteDialog admit(RemoteDialog before, @Nullable Endpoint side, Content content) {
        var admittance = new Admittance(op, before, side, farBroker());
        admittance.take(content.getPiecesList());
        admittance.obstacle().ifPresent(reason -> refuse(Audit.Kind.UNDELIVERABLE, reason));
        if (admittance.sawDuplicate()) {
            audit(
                    Audit.Kind.DUPLICATE,
                    new Reason(11218, "A message that had been received before was not queued again."));
        }
        Reason fault = admittance.remote().intake().fault();
        if (fault != null && before.intake().fault() == null) {
            audit(Audit.Kind.MESSAGE_REFUSED, fault);
        }
        return admittance.remote();
    }

    private RemoteDialog heard(RemoteDialog remote, Content content) {
        RemoteDialog.Far far = remote.far();
        long confirmedAt = far.confirmedAt() == 0 && content.getFinished()
                ? Math.max(op.now(), label.getSentAt())
                : far.confirmedAt();

        return remote.with(new RemoteDialog.Far(
                farBroker(),
                Math.max(far.acknowledged(), content.getReceived().getSequence()),
                far.ended() || content.getEnded(),
                confirmedAt));
    }

    private RemoteDialog.Seal seal(Sealing.Unsealed said) {
        DialogKeys keys = said.keys();
        if (keys == null) {
            return RemoteDialog.Seal.NONE;
        }
        Security security = station.security();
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
            audit(Audit.Kind.UNDELIVERABLE, fault);
            answer(content.setFault(Packets.encode(fault)), said.keys());
        } else if (said.content().getAsksConfirmation()) {
            answer(content, said.keys());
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
        return Ids.of(label.getFromBroker());
    }

    private void refuse(Audit.Kind kind, Reason reason) {
        afterCommit.add(flights -> station.refuse(kind, from, packet, reason));
    }

    private void audit(Audit.Kind kind, Reason reason) {
        afterCommit.add(
                flights -> station.security().audit().record(kind, from.peer(), Packets.conversation(label), reason));
    }
}
