package io.parley.engine.transport;

import io.parley.Side;
import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Reason;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.transport.link.PeerConnection;
import io.parley.engine.transport.link.WireIds;
import io.parley.engine.transport.wire.Wire;
import io.parley.engine.transport.wire.Wire.Label;
import io.parley.engine.transport.wire.Wire.Packet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads labels, and makes the packets that need no dialog. */
final class Packets {
    static final int MAX_HOPS = 32;

    private static final int MAX_SERVICE_NAME = 256;
    private static final int MAX_NAME = 128;

    private Packets() {}

    /** Whether the packet's label can be read, and would fit the tables. */
    static boolean isWellFormed(Packet packet) {
        Label label = packet.getLabel();
        return label.getConversation().size() == WireIds.LENGTH
                && conversation(label).equals(Handles.conversationId(receiver(label)))
                && label.getFromBroker().size() == WireIds.LENGTH
                && (label.getToBroker().isEmpty() || label.getToBroker().size() == WireIds.LENGTH)
                && fits(label.getFromService(), MAX_SERVICE_NAME)
                && fits(label.getToService(), MAX_SERVICE_NAME)
                && fits(label.getContract(), MAX_NAME)
                && packet.getTrailCount() <= MAX_HOPS
                && packet.getPayloadCase() != Packet.PayloadCase.PAYLOAD_NOT_SET;
    }

    static boolean fits(String text, int max) {
        return text.length() <= max && text.indexOf('\0') < 0;
    }

    static UUID conversation(Label label) {
        return WireIds.of(label.getConversation());
    }

    static Side sender(Label label) {
        return label.getFromInitiator() ? Side.INITIATOR : Side.TARGET;
    }

    /** The handle of the side that the packet is for. */
    static UUID receiver(Label label) {
        return Handles.of(conversation(label), sender(label).opposite());
    }

    /** Whether it was sent so long ago, or so far ahead, that no tombstone need remember its dialog. */
    static boolean isStale(Label label, long now) {
        return label.getSentAt() <= now - RemoteDialog.GRACE_MILLIS
                || label.getSentAt() >= now + RemoteDialog.GRACE_MILLIS;
    }

    static Label label(RemoteDialog.Terms terms, UUID from, @Nullable UUID to, long now) {
        return Label.newBuilder()
                .setConversation(WireIds.bytes(Handles.conversationId(terms.handle())))
                .setFromInitiator(Handles.side(terms.handle()) == Side.INITIATOR)
                .setFromService(terms.service())
                .setToService(terms.farService())
                .setContract(terms.contract())
                .setFromBroker(WireIds.bytes(from))
                .setToBroker(WireIds.bytes(to))
                .setSentAt(now)
                .build();
    }

    /** The terms of the side that a packet is for, as its label gives them. */
    static RemoteDialog.Terms terms(Label label, long now, long expiresAt) {
        return new RemoteDialog.Terms(
                receiver(label), label.getToService(), label.getFromService(), label.getContract(), now, expiresAt);
    }

    /** A packet, as yet without a payload, that goes back the way that another came. */
    static Packet.Builder answerTo(Packet asked, UUID broker, long now) {
        Label label = asked.getLabel();
        return Packet.newBuilder()
                .setLabel(label(terms(label, now, 0), broker, WireIds.of(label.getFromBroker()), now))
                .setReturning(true)
                .addAllTrail(asked.getTrailList());
    }

    /** Tells the sender of a packet why it was dropped. An answer gets no answer. */
    static void explain(PeerConnection from, Packet dropped, Reason reason, UUID broker, long now) {
        if (!dropped.getReturning()) {
            from.send(answerTo(dropped, broker, now).setNotice(encode(reason)).build());
        }
    }

    static Wire.Reason encode(Reason reason) {
        return Wire.Reason.newBuilder()
                .setNumber(reason.number())
                .setText(reason.text())
                .build();
    }

    static Reason decode(Wire.Reason reason) {
        return new Reason(reason.getNumber(), reason.getText());
    }

    static Wire.Position encode(DialogPosition cursor) {
        return Wire.Position.newBuilder()
                .setSequence(cursor.sequence())
                .setFragment(cursor.fragment())
                .build();
    }

    static DialogPosition decode(Wire.Position position) {
        return new DialogPosition(position.getSequence(), position.getFragment());
    }
}
