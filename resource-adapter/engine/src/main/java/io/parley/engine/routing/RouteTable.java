package io.parley.engine.routing;

import io.parley.engine.model.Reason;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Route;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The routes of one state of the definitions, and Service Broker's order of matching them. */
public final class RouteTable {
    private static final NextHop LOCAL = new NextHop.Local();

    private final Catalog catalog;
    private final Map<String, List<Route>> named = new HashMap<>();
    private final List<Route> unnamed = new ArrayList<>();
    private final boolean allLocal;
    private final Optional<Endpoint> endpoint;

    public RouteTable(Catalog catalog) {
        this.catalog = catalog;
        endpoint = catalog.all(ObjectKind.ENDPOINT, Endpoint.class).stream().findFirst();
        for (Route route : catalog.all(ObjectKind.ROUTE, Route.class)) {
            String service = route.service();
            (service == null ? unnamed : named.computeIfAbsent(service, any -> new ArrayList<>())).add(route);
        }
        allLocal = named.isEmpty()
                && unnamed.stream().allMatch(Route::isLocal)
                && unnamed.stream().anyMatch(route -> route.lifetime() == null);
    }

    public Optional<Endpoint> endpoint() {
        return endpoint;
    }

    /** Why nothing can go over the network, if that is so (NET-1). */
    public Optional<Reason> whyNoNetwork() {
        if (endpoint.isEmpty()) {
            return Optional.of(new Reason(9666, "The broker has no endpoint; create one, with STATE = STARTED."));
        }
        return endpoint.filter(found -> found.state() != Endpoint.State.STARTED)
                .map(found -> new Reason(
                        9748,
                        "Endpoint '" + found.name() + "' is " + found.state() + "; alter it to STATE = STARTED."));
    }

    /**
     * The same dialog gets the same answer for as long as the routes stay, on every server.
     *
     * @param broker the far broker's id, if the dialog has one
     */
    public NextHop find(String service, @Nullable UUID broker, UUID conversation, long now) {
        if (allLocal && isHere(broker)) {
            return LOCAL;
        }
        List<Route> matches = match(service, broker, conversation, Instant.ofEpochMilli(now));
        if (matches.isEmpty()) {
            return broker != null && isHere(broker) ? LOCAL : none(service, broker);
        }
        UUID wanted = broker != null ? broker : brokerOf(matches.get(0));
        List<Route> remote = only(matches, route -> !route.isLocal());
        List<Route> mirrored = only(remote, route -> route.mirrorAddress() != null);
        boolean localMatches = remote.size() < matches.size() && isHere(wanted);
        if (mirrored.isEmpty()
                && localMatches
                && (remote.isEmpty() || catalog.service(service).isPresent())) {
            return LOCAL;
        }
        return remote.isEmpty()
                ? none(service, wanted)
                : new NextHop.Remote(
                        pick(mirrored.isEmpty() ? remote : mirrored, Route::address, conversation), wanted);
    }

    private List<Route> match(String service, @Nullable UUID broker, UUID conversation, Instant now) {
        List<Route> live = only(named.getOrDefault(service, List.of()), route -> route.isLiveAt(now));
        List<Route> exact = only(live, route -> broker != null && broker.equals(brokerOf(route)));
        if (!exact.isEmpty()) {
            return exact;
        }
        List<Route> anyBroker = only(live, route -> route.brokerInstance() == null);
        if (!anyBroker.isEmpty()) {
            return anyBroker;
        }
        if (broker == null && !live.isEmpty()) {
            UUID chosen = brokerOf(pick(live, route -> String.valueOf(brokerOf(route)), conversation));
            return only(live, route -> Objects.equals(chosen, brokerOf(route)));
        }
        return only(unnamed, route -> route.isLiveAt(now));
    }

    private boolean isHere(@Nullable UUID broker) {
        return broker == null || broker.equals(catalog.broker().id());
    }

    // Rendezvous hashing: adding or dropping a route moves only the dialogs that must move.
    private static Route pick(List<Route> routes, Function<Route, String> identity, UUID conversation) {
        return Collections.max(
                routes,
                Comparator.comparing(route -> UUID.nameUUIDFromBytes(
                        (conversation + identity.apply(route).toLowerCase(Locale.ROOT))
                                .getBytes(StandardCharsets.UTF_8))));
    }

    /** BROKER_INSTANCE is free text, and text that is no id names a broker that does not exist. */
    private static @Nullable UUID brokerOf(Route route) {
        String text = route.brokerInstance();
        try {
            return text == null ? null : UUID.fromString(text);
        } catch (IllegalArgumentException e) {
            return UUID.nameUUIDFromBytes(String.valueOf(text).getBytes(StandardCharsets.UTF_8));
        }
    }

    private static List<Route> only(List<Route> routes, Predicate<Route> test) {
        return routes.stream().filter(test).toList();
    }

    private static NextHop none(String service, @Nullable UUID broker) {
        return new NextHop.None(new Reason(
                9750,
                "No route leads to service '" + service + "'" + (broker == null ? "" : " of broker " + broker)
                        + "; create one, or renew its LIFETIME."));
    }
}
