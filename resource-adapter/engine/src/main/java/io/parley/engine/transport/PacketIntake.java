package io.parley.engine.transport;

import io.parley.BrokerError;
import io.parley.MessageTypes;
import io.parley.Side;
import io.parley.engine.catalog.SuggestedSql;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.DialogErrors;
import io.parley.engine.dialog.ErrorBodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.Arrivals;
import io.parley.engine.dialog.send.Destinations;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.MessageStamps;
import io.parley.engine.model.Payload;
import io.parley.engine.model.Reason;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.Service;
import io.parley.engine.transport.wire.Wire.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes the pieces of one packet into a dialog: each exactly once, and only the one that is next. */
final class PacketIntake {
    /** The number of the notice that an earlier piece has not arrived. */
    static final int MISSING = 11217;

    private final Operation op;
    private final UUID farBroker;
    private final List<Envelope> accepted = new ArrayList<>();
    private RemoteDialog remote;
    private @Nullable StoredSide side;
    private @Nullable Reason obstacle;
    private boolean duplicate;

    /** @param side null if it has gone, or has yet to be created */
    PacketIntake(Operation op, RemoteDialog remote, @Nullable StoredSide side, UUID farBroker) {
        this.op = op;
        this.remote = remote;
        this.side = side;
        this.farBroker = farBroker;
    }

    void take(List<Piece> pieces) {
        for (Piece piece : pieces) {
            if (Pieces.start(piece).isBefore(remote.intake().next())) {
                duplicate = true;
            } else if (!take(piece)) {
                break;
            }
        }
        if (!accepted.isEmpty()) {
            Arrivals.enqueue(op, side == null ? createTarget() : side, accepted);
        }
    }

    RemoteDialog remote() {
        return remote;
    }

    /** Why a piece could not be taken now, though it may be later. */
    Optional<Reason> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    boolean sawDuplicate() {
        return duplicate;
    }

    /** Returns whether the next piece is worth looking at. */
    private boolean take(Piece piece) {
        if (SideStatus.isFinished(remote, side, op.now()) && accepted.isEmpty()) {
            boolean gone = side == null
                    && remote.intake().fault() == null
                    && op.now() < remote.terms().expiresAt();
            return gone && fail(DialogFaults.GONE);
        }
        // An Error goes ahead: its sender has withdrawn what came before it.
        boolean error = Pieces.isError(piece);
        if (side != null && side.hasEnded() && !error) {
            return false;
        }
        if (!error && !Pieces.start(piece).equals(remote.intake().next())) {
            obstacle =
                    new Reason(MISSING, "Message " + remote.intake().next().sequence() + " of the dialog is missing.");
            return false;
        }
        if (!error
                && MessageStamps.differ(
                        piece.getPreviousStamp(), remote.intake().stamp())) {
            return fail(DialogFaults.sentWasLost(remote.terms().farService()));
        }
        Service service = op.catalog().service(remote.terms().service()).orElse(null);
        if (service == null) {
            return fail(new BrokerError(
                    -8490,
                    "Broker " + op.catalog().broker().id() + " has no service '"
                            + remote.terms().service() + "'."));
        }
        Optional<BrokerError> refusal = accepted.isEmpty() ? refusal(service, piece) : Optional.empty();
        if (refusal.isPresent()) {
            return fail(refusal.get());
        }
        obstacle = Destinations.obstacle(op.catalog(), service).orElse(null);
        return obstacle == null && store(piece);
    }

    private Optional<BrokerError> refusal(Service service, Piece piece) {
        boolean ends = Pieces.isError(piece) || piece.getType().equals(MessageTypes.END_DIALOG);
        if (Handles.side(remote.handle()) == Side.INITIATOR || (side != null && ends)) {
            return Optional.empty();
        }
        String user = remote.seal().farUser();
        if (!op.dialogs()
                .security()
                .grants(op.catalog())
                .allowSending(user == null ? Set.of() : Set.of(user), service)) {
            String name = user == null ? Permission.PUBLIC : user;
            return Optional.of(new BrokerError(
                    -8494,
                    SuggestedSql.runnable("The sender acts as '" + name + "', who lacks SEND on service '"
                            + service.name() + "'; use GRANT SEND ON SERVICE::" + SuggestedSql.name(service.name())
                            + " TO " + SuggestedSql.name(name) + ".")));
        }
        return side == null ? Arrivals.refusal(service, remote.terms().contract()) : Optional.empty();
    }

    private boolean store(Piece piece) {
        long sequence = remote.intake().next().sequence();
        UUID chunks = null;
        if (piece.getLength() > Bodies.MAX_INLINE) {
            chunks = Objects.requireNonNullElseGet(remote.intake().partialBody(), UUID::randomUUID);
            op.storage()
                    .bodies()
                    .insert(
                            chunks,
                            Pieces.start(piece).fragment(),
                            piece.getData().toByteArray());
            remote = remote.with(
                    new RemoteDialog.Intake(Pieces.start(piece).nextFragment(), piece.getStamp(), chunks, null));
            if (!Pieces.isLast(piece)) {
                return true;
            }
        } else {
            remote = RemoteSides.dropPartialBody(op, remote);
        }
        Payload payload = Pieces.payload(piece, chunks);
        Optional<BrokerError> refusal = Arrivals.refusal(
                op, remote.terms().contract(), Handles.side(remote.handle()).opposite(), payload);
        if (refusal.isPresent()) {
            return fail(refusal.get());
        }
        accepted.add(new Envelope(sequence, op.now(), payload));
        remote = remote.with(new RemoteDialog.Intake(Pieces.end(piece), piece.getStamp(), null, null));
        return !payload.endsDialog();
    }

    private boolean fail(Reason fault) {
        return fail(new BrokerError(-fault.number(), fault.text()));
    }

    private boolean fail(BrokerError error) {
        remote = RemoteSides.dropPartialBody(op, remote);
        DialogPosition next = remote.intake().next();
        // It may quote the body, whose characters the database's encoding need not have.
        var fault = new Reason(-error.code(), error.description());
        remote = remote.with(
                remote.intake().failed(op.dialogs().store().storesAllOfUnicode() ? fault : fault.inAscii()));
        if (side != null || !accepted.isEmpty()) {
            accepted.add(
                    new Envelope(next.sequence(), op.now(), ErrorBodies.payload(DialogErrors.forReceiver(error), 0)));
        }
        return false;
    }

    private StoredSide createTarget() {
        RemoteDialog.Terms terms = remote.terms();
        var initiator = new StoredSide.Terms(
                Handles.peer(terms.handle()),
                0,
                terms.contract(),
                terms.service(),
                0,
                terms.expiresAt(),
                remote.seal().sealed());
        return Arrivals.createTarget(
                op,
                op.catalog().service(terms.service()).orElseThrow(),
                initiator,
                terms.farService(),
                farBroker,
                false);
    }
}
