package io.parley.engine.transport;

import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.Destination;
import io.parley.engine.dialog.send.Destinations;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Counter;
import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.MessageStamps;
import io.parley.engine.model.Payload;
import io.parley.engine.model.Reason;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.StoredSide;
import io.parley.engine.routing.NextHop;
import io.parley.engine.security.DialogKeys;
import io.parley.engine.security.KeyOffers;
import io.parley.engine.store.transport.OutgoingMessages;
import io.parley.engine.transport.link.PeerConnection;
import io.parley.engine.transport.wire.Wire.Content;
import io.parley.engine.transport.wire.Wire.Label;
import io.parley.engine.transport.wire.Wire.Packet;
import io.parley.engine.transport.wire.Wire.Piece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One transaction's worth of sending, for a lane. The packets leave when it has committed. */
final class Outbound {
    private static final int MAX_TURNS = 100;
    private static final int MAX_BYTES = 2 * Pieces.FRAGMENT;

    /** What a flight needs after its turn. */
    enum Next {
        AGAIN,
        /** It found no connection yet, no room on it, or its group locked. */
        STALLED,
        /** For an acknowledgement, or the time to send again. */
        WAIT,
        /** Nothing, until it sends again or a sweep finds it. */
        DONE
    }

    private final TransportContext context;
    private final Operation op;
    private final List<Runnable> sends = new ArrayList<>();
    // Asked once for each address, or a connection that opens in mid-round would serve the less urgent first.
    private final Map<Object, Reachability> reaches = new HashMap<>();
    private int turns;
    private long bytes;

    Outbound(TransportContext context, Operation op) {
        this.context = context;
        this.op = op;
    }

    boolean takesMore() {
        return turns < MAX_TURNS && bytes < MAX_BYTES;
    }

    List<Runnable> sends() {
        return sends;
    }

    Next attend(Flight flight) {
        if (flight.isCrowdedOut()) {
            return Next.STALLED;
        }
        turns++;
        StoredSide side =
                op.dialogs().remoteSends().committed(op, flight.handle()).orElse(null);
        if (side == null || !side.standing().transmitting() || side.standing().farIsLocal()) {
            return Next.DONE;
        }
        RemoteDialog remote = op.storage().remoteDialogs().find(side.handle()).orElse(null);
        flight.follow(remote == null ? 0 : remote.far().acknowledged(), op.now());
        boolean finished = RemoteSides.isFinished(side, op.now())
                || (remote != null && remote.intake().fault() != null);
        Next next = Next.DONE;
        String status = null;
        Destination found = finished ? null : Destinations.of(op, side);
        if (found instanceof Destination.Held held && remote != null) {
            // The routes may lead only to other brokers than the one that the dialog is tied to.
            status = held.status();
        } else if (found instanceof Destination.Remote destination) {
            Reachability reach = reach(destination.hop());
            flight.rewindIfLost(reach.connection(), op.now());
            Reason trouble = reach.failure();
            try {
                next = transmit(flight, side, remote, destination.hop(), reach);
            } catch (CannotSealException e) {
                trouble = e.reason();
            }
            status = Optional.ofNullable(trouble)
                    .or(flight::trouble)
                    .map(Reason::toString)
                    .orElse("");
        }
        return settle(flight, side, remote, status, next);
    }

    private Reachability reach(NextHop hop) {
        Object key = hop instanceof NextHop.Remote remote
                ? Arrays.asList(remote.route().address(), remote.route().mirrorAddress())
                : hop;
        return reaches.computeIfAbsent(key, any -> context.reach(hop));
    }

    private Next transmit(
            Flight flight, StoredSide side, @Nullable RemoteDialog known, NextHop hop, Reachability reach) {
        var sealing = new Sealing(context.security(), op.catalog());
        RemoteDialog remote = known != null ? known : begin(flight, side, sealing);
        DialogKeys keys = CannotSealException.unless(() -> Optional.ofNullable(sealing.keys(remote)))
                .orElse(null);
        KeyOffers.Parties parties = keys == null ? null : parties(flight, remote, sealing);
        PeerConnection connection = reach.connection();
        if (connection == null) {
            return reach.failure() == null ? Next.STALLED : Next.DONE;
        }
        long limit = side.counters().send();
        if (flight.next().sequence() >= limit || !flight.hasWindow()) {
            return flight.isWaiting() ? Next.WAIT : Next.DONE;
        }
        if (!connection.hasRoom()) {
            flight.crowdOut();
            return Next.STALLED;
        }
        UUID to = remote.far().broker() == null && hop instanceof NextHop.Remote routed
                ? routed.broker()
                : remote.far().broker();
        Label.Builder label =
                Packets.label(remote.terms(), op.catalog().broker().id(), to, op.now()).toBuilder();
        Content.Builder content = SideStatus.of(op, remote, side);
        Next next = Next.WAIT;
        if (known == null && remote.far().broker() == null) {
            // No message leaves until it can name its broker, so the routes are free to change until then.
            if (flight.isWaiting()) {
                return next;
            }
            content.setAsksConfirmation(true);
            flight.asked(op.now());
        } else {
            List<Piece> pieces = pieces(remote, flight.next(), limit);
            if (pieces.isEmpty()) {
                return flight.isWaiting() ? Next.WAIT : Next.DONE;
            }
            if (known == null) {
                op.storage().remoteDialogs().insert(remote);
            }
            context.commitDurably(op, remote);
            label.setPosition(pieces.get(0).getPosition());
            content.addAllPieces(pieces);
            bytes += pieces.stream().mapToLong(Piece::getSerializedSize).sum();
            flight.sent(Pieces.end(pieces.get(pieces.size() - 1)), op.now());
            next = flight.next().sequence() < limit && flight.hasWindow() ? Next.AGAIN : Next.WAIT;
        }
        // Sealing is slow, so it waits until the locks are released.
        sends.add(() -> {
            Packet.Builder packet = Packet.newBuilder().setLabel(label).setHopsRemaining(Packets.MAX_HOPS);
            if (keys != null && parties != null) {
                packet.setOffer(flight.offer(() -> sealing.offer(remote.terms(), parties, keys)));
            }
            connection.send(Sealing.pack(packet, content, keys));
            op.meters().add(Counter.TRANSPORT_FRAGMENTS_SENT, content.getPiecesCount());
        });
        return next;
    }

    /** Tied to the broker that the dialog names, or else to the one that has answered, if any has. */
    private RemoteDialog begin(Flight flight, StoredSide side, Sealing sealing) {
        return RemoteDialog.begin(
                RemoteSides.terms(op, side),
                sealing.sealFor(side),
                Optional.ofNullable(side.standing().farBroker())
                        .or(flight::answerer)
                        .orElse(null));
    }

    /** The certificates with which to offer the dialog's keys, if they must be offered. */
    private static KeyOffers.@Nullable Parties parties(Flight flight, RemoteDialog remote, Sealing sealing) {
        if (SideStatus.isOpening(remote)) {
            return CannotSealException.unless(() -> sealing.parties(remote.terms()));
        }
        return flight.offersAgain() ? sealing.partiesIfAny(remote.terms()).orElse(null) : null;
    }

    /** One fragment, or whole messages. It stops at a gap, which a holder that has yet to commit may have made. */
    private List<Piece> pieces(RemoteDialog remote, DialogPosition from, long limit) {
        List<Piece> pieces = new ArrayList<>();
        DialogPosition at = from;
        long previous = stampBefore(remote, from);
        for (OutgoingMessages.Stamped stamped :
                op.storage().outgoing().batch(remote.handle(), from.sequence(), limit, Pieces.FRAGMENT)) {
            Envelope held = stamped.envelope();
            Payload payload = held.payload();
            if (payload.isError()) {
                at = new DialogPosition(held.sequence(), 0);
            }
            UUID chunks = payload.body().chunksId();
            byte[] data = chunks == null
                    ? payload.body().inline()
                    : op.storage().bodies().read(chunks, at.fragment()).orElse(null);
            if (held.sequence() != at.sequence() || (chunks != null && data == null)) {
                break;
            }
            Piece piece = Pieces.of(payload, at, data)
                    .setStamp(stamped.stamp())
                    .setPreviousStamp(previous)
                    .build();
            pieces.add(piece);
            at = Pieces.end(piece);
            previous = stamped.stamp();
        }
        return pieces;
    }

    /** The stamp of the piece before a position. */
    private long stampBefore(RemoteDialog remote, DialogPosition position) {
        long sequence = position.fragment() > 0 ? position.sequence() : position.sequence() - 1;
        return sequence < remote.far().acknowledged()
                ? remote.far().delivered().stamp()
                : op.storage().outgoing().stubs(remote.handle(), sequence, sequence + 1).stream()
                        .mapToLong(OutgoingMessages.Stub::stamp)
                        .findFirst()
                        .orElse(MessageStamps.NONE);
    }

    /** Does what needs the side's group, if there is any such thing. */
    private Next settle(
            Flight flight, StoredSide seen, @Nullable RemoteDialog remote, @Nullable String status, Next next) {
        String changed = flight.shownStatus().equals(status) ? null : status;
        boolean needed = remote != null
                && (remote.far().acknowledged() > flight.settled()
                        || RemoteSides.isFinished(seen, op.now())
                        || (seen.hasEnded() && remote.far().ended()));
        if (!needed && changed == null) {
            return next;
        }
        StoredSide side = op.sides().tryLock(seen.handle()).orElse(null);
        if (side == null) {
            return next == Next.AGAIN ? next : Next.STALLED;
        }
        if (!side.standing().transmitting()) {
            return Next.DONE;
        }
        if (changed != null) {
            flight.setShownStatus(changed);
        }
        if (remote == null) {
            op.storage().transmissionQueue().updateStatus(side.handle(), flight.shownStatus());
            return next;
        }
        flight.setSettled(RemoteSides.settle(op, side, remote, flight.settled(), changed));
        return flight.settled() < remote.far().acknowledged() ? Next.AGAIN : next;
    }
}
