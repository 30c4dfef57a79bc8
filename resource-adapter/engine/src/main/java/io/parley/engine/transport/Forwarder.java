package io.parley.engine.transport;

import io.parley.BrokerException;
import io.parley.engine.model.Counter;
import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.Reason;
import io.parley.engine.model.Trace;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.Route;
import io.parley.engine.routing.NextHop;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.transport.link.Link;
import io.parley.engine.transport.link.PeerConnection;
import io.parley.engine.transport.link.WireIds;
import io.parley.engine.transport.wire.Wire.Label;
import io.parley.engine.transport.wire.Wire.Packet;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Passes on packets for services that are not here. It neither stores, acknowledges nor unseals them. */
final class Forwarder {
    private static final long MEGABYTE = 1024 * 1024;

    private record Key(UUID receiver, DialogPosition position, boolean carriesPieces) {}

    private record Held(PeerConnection from, Packet original, Packet next, Route route, ForwardedPacket view) {}

    private final TransportContext context;
    private final Map<Key, Held> held = new LinkedHashMap<>();
    private final Deque<Key> unsent = new ArrayDeque<>();
    private long heldBytes;
    private long forwarded;

    Forwarder(TransportContext context) {
        this.context = context;
    }

    /** Sends an answer one step back along its trail. */
    void passBack(Packet answer) {
        int last = answer.getTrailCount() - 1;
        if (context.endpoint().filter(Endpoint::forwarding).isPresent()) {
            context.links()
                    .flatMap(links -> links.withId(answer.getTrail(last)))
                    .ifPresent(link -> link.send(answer.toBuilder()
                            .clearTrail()
                            .addAllTrail(answer.getTrailList().subList(0, last))
                            .build()));
        }
    }

    void forward(PeerConnection from, Packet packet) {
        try {
            hold(from, packet);
            flush();
        } catch (BrokerException e) {
            drop(from, packet, Reason.of(e));
        }
    }

    /** Sends what waited for a connection, or drops it if there is none to be had. */
    void flush() {
        List<Runnable> steps = new ArrayList<>();
        synchronized (this) {
            unsent.removeIf(key -> {
                Held next = Objects.requireNonNull(held.get(key));
                Reachability reach = context.reach(next.route);
                Reason failure = reach.failure();
                if (reach.connection() instanceof Link link) {
                    forwarded++;
                    context.store().meters().add(Counter.FORWARDED_BYTES, next.view.bytes());
                    Trace.FORWARDED_MESSAGE.emit(
                            "Sent", next.view.conversation(), next.view.nextAddress(), next.view.position());
                    steps.add(() -> link.send(next.next, () -> release(key)));
                } else if (failure != null) {
                    release(key);
                    steps.add(() -> drop(next.from, next.original, failure));
                }
                return reach.connection() != null || failure != null;
            });
        }
        steps.forEach(Runnable::run);
    }

    synchronized List<ForwardedPacket> pending() {
        return held.values().stream().map(Held::view).toList();
    }

    synchronized long total() {
        return forwarded;
    }

    private synchronized void hold(PeerConnection from, Packet packet) {
        Label label = packet.getLabel();
        UUID conversation = Packets.conversation(label);
        UUID toBroker = WireIds.orNull(label.getToBroker());
        NextHop hop = context.routes().find(label.getToService(), toBroker, conversation, context.now());
        if (!(hop instanceof NextHop.Remote remote) || !(from instanceof Link link)) {
            throw new BrokerException(
                    toBroker == null ? 9793 : 9795,
                    "Service '" + label.getToService() + "'" + (toBroker == null ? "" : " of broker " + toBroker)
                            + " is not there, and no route leads on; correct the route or create the service.");
        }
        Endpoint endpoint = context.endpoint()
                .filter(Endpoint::forwarding)
                .orElseThrow(
                        () -> new BrokerException(
                                9792,
                                "Service '" + label.getToService()
                                        + "' is further on, and the endpoint does not forward; set MESSAGE_FORWARDING = ENABLED."));
        if (packet.getHopsRemaining() <= 0 || packet.getTrailCount() == Packets.MAX_HOPS) {
            throw new BrokerException(
                    11285,
                    "The message has been forwarded " + Packets.MAX_HOPS + " times; look for a loop in the routes.");
        }
        if (Packets.isStale(label, context.now())) {
            throw new BrokerException(
                    11290, "The message has been under way for 30 minutes, or a broker's clock is wrong.");
        }
        var key = new Key(Packets.receiver(label), Packets.decode(label.getPosition()), label.hasPosition());
        if (held.containsKey(key)) {
            throw new BrokerException(11288, "The message is being forwarded already.");
        }
        int bytes = packet.getSerializedSize();
        if (heldBytes + bytes > endpoint.forwardSize() * MEGABYTE) {
            throw new BrokerException(
                    11289,
                    "The forwarder holds its MESSAGE_FORWARD_SIZE of " + endpoint.forwardSize()
                            + " MB; raise that if this lasts.");
        }
        Packet next = packet.toBuilder()
                .setHopsRemaining(packet.getHopsRemaining() - 1)
                .addTrail(link.id())
                .build();
        held.put(
                key,
                new Held(
                        from,
                        packet,
                        next,
                        remote.route(),
                        new ForwardedPacket(
                                conversation,
                                Packets.sender(label),
                                label.getFromService(),
                                label.getToService(),
                                WireIds.of(label.getFromBroker()),
                                toBroker,
                                remote.route().address(),
                                key.position,
                                next.getHopsRemaining(),
                                Instant.ofEpochMilli(label.getSentAt()),
                                bytes)));
        heldBytes += bytes;
        unsent.add(key);
    }

    private synchronized void release(Key key) {
        heldBytes -= Objects.requireNonNull(held.remove(key)).view.bytes();
    }

    private void drop(PeerConnection from, Packet packet, Reason reason) {
        context.refuse(SecurityAudit.Kind.FORWARD_DROPPED, from, packet, reason);
    }
}
