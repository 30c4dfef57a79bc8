package io.parley.engine.transport;

import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Reason;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.transport.link.PeerConnection;
import io.parley.engine.transport.link.WireIds;
import io.parley.engine.transport.wire.Wire.Label;
import io.parley.engine.transport.wire.Wire.Packet;
import java.util.List;
import java.util.UUID;

/** Hands each packet that arrives to its dialog's lane, or to the forwarder. It runs on event loops. */
record PacketRouter(TransportContext context, List<Lane> lanes, Forwarder forwarder) {
    void arrived(PeerConnection from, Packet packet) {
        if (!Packets.isWellFormed(packet)) {
            context.security()
                    .audit()
                    .record(
                            SecurityAudit.Kind.CORRUPT_FRAME,
                            from.peer(),
                            null,
                            new Reason(9754, "The label of a packet is malformed."));
        } else if (context.closed().isEmpty() && dispatch(from, packet)) {
            return;
        }
        from.consumed(packet);
    }

    /** Returns whether a lane has the packet. */
    private boolean dispatch(PeerConnection from, Packet packet) {
        UUID handle = Packets.receiver(packet.getLabel());
        Lane lane = lanes.get(RemoteSides.lane(handle));
        if (packet.getReturning() && packet.getTrailCount() > 0) {
            forwarder.passBack(packet);
        } else if (!isForThisBroker(packet.getLabel())) {
            if (!packet.getReturning()) {
                forwarder.forward(from, packet);
            }
        } else if (packet.hasNotice()) {
            Reason reason = Packets.decode(packet.getNotice());
            lane.tell(flights -> flights.notice(handle, reason));
        } else {
            lane.arrived(from, packet);
            return true;
        }
        return false;
    }

    private boolean isForThisBroker(Label label) {
        Catalog catalog = context.store().catalog();
        UUID named = WireIds.orNull(label.getToBroker());
        return named == null
                ? catalog.service(label.getToService()).isPresent()
                : named.equals(catalog.broker().id());
    }
}
