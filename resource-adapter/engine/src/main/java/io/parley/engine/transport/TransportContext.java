package io.parley.engine.transport;

import io.parley.engine.dialog.CopyDetector;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.model.Reason;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.Route;
import io.parley.engine.routing.NextHop;
import io.parley.engine.routing.RouteTable;
import io.parley.engine.security.Security;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.store.Store;
import io.parley.engine.transport.link.Dialer;
import io.parley.engine.transport.link.LinkPool;
import io.parley.engine.transport.link.PeerConnection;
import io.parley.engine.transport.wire.Wire.Packet;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the parts of one server's transport share: the broker, and the state of its connections. */
final class TransportContext {
    private static final Reason STARTING = new Reason(9748, "The endpoint is not listening yet.");

    private final Dialogs dialogs;
    private final PeerConnection self;
    private volatile @Nullable LinkPool links;
    private volatile Reason notListening = STARTING;
    private volatile boolean sender;

    /** @param self leads back to this broker */
    TransportContext(Dialogs dialogs, PeerConnection self) {
        this.dialogs = dialogs;
        this.self = self;
    }

    Dialogs dialogs() {
        return dialogs;
    }

    Store store() {
        return dialogs.store();
    }

    Security security() {
        return dialogs.security();
    }

    NetworkSettings settings() {
        return store().settings().network();
    }

    long now() {
        return store().clock().millis();
    }

    /** Call in each transaction after which the peer is told something of a dialog, once that has its row. */
    void commitDurably(Operation op, RemoteDialog remote) {
        op.storage().transportState().commitDurably(remote.handle());
    }

    RouteTable routes() {
        return dialogs.routes(store().catalog());
    }

    Optional<Endpoint> endpoint() {
        return routes().endpoint();
    }

    Optional<LinkPool> links() {
        return Optional.ofNullable(links);
    }

    void setLinks(@Nullable LinkPool changed) {
        links = changed;
    }

    /** Why the last attempt to listen failed, if this server is still not listening. */
    Optional<Reason> failedToListen() {
        return links != null || notListening.equals(STARTING) ? Optional.empty() : Optional.of(notListening);
    }

    void setNotListening(Reason why) {
        notListening = why;
    }

    /** Whether it is this server's turn to send what no server has in hand. */
    boolean isSender() {
        return sender;
    }

    void setSender(boolean changed) {
        sender = changed;
    }

    /** Why this broker talks to no other at present, if that is so. */
    Optional<Reason> closed() {
        if (!store().catalog().broker().enabled()) {
            return Optional.of(new Reason(
                    28012, "The broker is disabled; enable it with ALTER DATABASE CURRENT SET ENABLE_BROKER."));
        }
        return dialogs.copyDetector().hold().map(CopyDetector.Hold::reason).or(() -> routes().whyNoNetwork());
    }

    Reachability reach(NextHop hop) {
        Reason closed = closed().orElse(null);
        if (closed != null) {
            return Reachability.failed(closed);
        }
        if (hop instanceof NextHop.None none) {
            return Reachability.failed(none.reason());
        }
        return hop instanceof NextHop.Remote remote ? reach(remote.route()) : new Reachability(self, null);
    }

    /** The route's address or, while that does not answer, its mirror. */
    Reachability reach(Route route) {
        LinkPool open = links;
        if (open == null) {
            return Reachability.failed(notListening);
        }
        Reachability first = reach(open.dialer(route.address()));
        String mirror = route.mirrorAddress();
        if (first.failure() == null || mirror == null) {
            return first;
        }
        Reachability second = reach(open.dialer(mirror));
        return second.failure() == null
                ? second
                : Reachability.failed(new Reason(
                        first.failure().number(),
                        first.failure().text() + " " + second.failure().text()));
    }

    /** Audits a packet that is dropped, and tells its sender why. */
    void refuse(SecurityAudit.Kind kind, PeerConnection from, Packet packet, Reason reason) {
        security().audit().record(kind, from.peer(), Packets.conversation(packet.getLabel()), reason);
        UUID broker = store().catalog().broker().id();
        Packets.explain(
                from,
                packet,
                new Reason(reason.number(), "Broker " + broker + " says: " + reason.text()),
                broker,
                now());
    }

    private static Reachability reach(Dialer dialer) {
        return dialer.link()
                .map(link -> new Reachability(link, null))
                .orElseGet(() -> new Reachability(null, dialer.status().failure()));
    }
}
