package io.parley.engine.dialog.send;

import io.parley.BrokerError;
import io.parley.Side;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Handles;
import io.parley.engine.model.NearMisses;
import io.parley.engine.model.Reason;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Service;
import io.parley.engine.routing.NextHop;
import io.parley.engine.routing.RouteTable;
import io.parley.engine.store.transport.TransmissionTable;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Decides where a side's messages go (SND-3). None of the obstacles fails a SEND. */
public final class Destinations {
    private static final Destination DISABLED =
            held(9791, "The broker is disabled; enable it with ALTER DATABASE CURRENT SET ENABLE_BROKER.");

    private Destinations() {}

    /** Where they would go if nothing were waiting ahead of them. */
    public static Destination of(Operation op, StoredSide from) {
        Catalog catalog = op.catalog();
        if (!catalog.broker().enabled()) {
            return DISABLED;
        }
        return op.kind(from)
                .hold(op, from)
                .orElseGet(() -> from.standing().farIsLocal() ? toPeer(op, from) : byRoutes(op, catalog, from));
    }

    /** Where the definitions alone would have them go. It runs no statement, and so knows nothing of the side's peer. */
    static Destination byDefinitions(Operation op, TransmissionTable.Waiting waiting) {
        Catalog catalog = op.catalog();
        if (!catalog.broker().enabled()) {
            return DISABLED;
        }
        RouteTable routes = op.dialogs().routes(catalog);
        NextHop hop = waiting.farIsLocal()
                ? new NextHop.Local()
                : routes.find(
                        waiting.farService(), waiting.farBroker(), Handles.conversationId(waiting.handle()), op.now());
        return hop instanceof NextHop.Local
                ? toService(catalog, waiting.farService(), waiting.farBroker())
                : toNetwork(routes, hop);
    }

    /** Why a service cannot take a message now, if it cannot. */
    public static Optional<Reason> obstacle(Catalog catalog, Service service) {
        return catalog.queue(service.queue())
                .filter(queue -> !queue.enabled())
                .map(off -> new Reason(11219, CallErrors.whyOff(off)));
    }

    private static Destination byRoutes(Operation op, Catalog catalog, StoredSide from) {
        RouteTable routes = op.dialogs().routes(catalog);
        UUID broker = from.standing().farBroker();
        boolean crossed = from.side() == Side.TARGET;
        // What may have reached another broker is never also delivered directly, whatever the routes say now.
        if (!crossed && from.counters().send() > 0) {
            RemoteDialog remote = RemoteSides.find(op, from).orElse(null);
            crossed = remote != null;
            broker = remote == null || remote.far().broker() == null
                    ? broker
                    : remote.far().broker();
        }
        NextHop hop = from.side() == Side.TARGET && catalog.broker().id().equals(broker)
                ? new NextHop.Local()
                : routes.find(from.terms().farService(), broker, from.conversationId(), op.now());
        if (hop instanceof NextHop.Local && !crossed) {
            return toService(catalog, from.terms().farService(), from.standing().farBroker());
        }
        return toNetwork(routes, hop);
    }

    private static Destination toNetwork(RouteTable routes, NextHop hop) {
        if (hop instanceof NextHop.None none) {
            return new Destination.Held(none.reason().toString());
        }
        return routes.whyNoNetwork()
                .<Destination>map(why -> new Destination.Held(why.toString()))
                .orElse(new Destination.Remote(hop));
    }

    private static Destination toPeer(Operation op, StoredSide from) {
        StoredSide peer = op.localPeer(from).orElse(null);
        if (peer == null) {
            return new Destination.Gone(new BrokerError(
                    -8462,
                    "The side of service '" + from.terms().farService() + "' no longer exists, as after END"
                            + " CONVERSATION WITH CLEANUP."));
        }
        return unlessOff(op.catalog().find(peer.queueId(), Queue.class), new Destination.Peer(peer));
    }

    private static Destination toService(Catalog catalog, String name, @Nullable UUID farBroker) {
        Service service = catalog.service(name).orElse(null);
        if (service != null) {
            return unlessOff(catalog.queue(service.queue()), new Destination.NewTarget(service));
        }
        if (farBroker != null) {
            return new Destination.Gone(
                    new BrokerError(-8490, "Broker " + farBroker + " has no service '" + name + "'."));
        }
        List<String> known = catalog.all(ObjectKind.SERVICE, Service.class).stream()
                .map(Service::name)
                .toList();
        return held(
                9793,
                "The target service '" + name + "' could not be found." + NearMisses.hint(name, known)
                        + " Names match exactly; create the service, or a route to it.");
    }

    private static Destination unlessOff(Optional<Queue> queue, Destination otherwise) {
        return queue.filter(found -> !found.enabled())
                .map(off -> held(11219, CallErrors.whyOff(off)))
                .orElse(otherwise);
    }

    private static Destination held(int number, String reason) {
        return new Destination.Held(reason + " (error " + number + ")");
    }
}
