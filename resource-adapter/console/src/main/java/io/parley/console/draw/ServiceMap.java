package io.parley.console.draw;

import io.parley.engine.admin.watch.PairFigures;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.model.definition.Service;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.model.trend.ServicePair;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who talks to whom.
 *
 * @param talking the services that have an edge, by name
 * @param silent the others that are defined here or have a route
 * @param edges those with the most messages waiting first, and then the busiest
 */
public record ServiceMap(List<Node> talking, List<Node> silent, List<Edge> edges) {
    /** A picture of more could not be read. */
    public static final int MOST_DRAWN = 200;

    private static final int FIRST_WIDE_LETTER = 0x1100;

    /** Its style is {@code service}, or {@code far} if it is not in this broker; with {@code off} if nothing can reach it. */
    public record Node(String name, String note, String style) {
        /** Its words are in a font of one width, which is 0.6 of its size; many scripts take twice that. */
        public int width() {
            return 24 + (int) Math.ceil(Math.max(columns(name) * 7.3, columns(note) * 6.1));
        }

        private static int columns(String text) {
            return text.codePoints()
                    .map(letter -> letter < FIRST_WIDE_LETTER ? 1 : 2)
                    .sum();
        }
    }

    /** A pair, with the messages that were sent in the period, either way. */
    public record Edge(PairFigures now, long messages) {
        /** Ten times the messages make a line a little wider. */
        public double thickness() {
            return 1 + Math.rint(Math.log10(1.0 + (double) messages)) / 4;
        }

        public String style() {
            return now.waiting() > 0 ? "backlog" : messages > 0 || now.dialogs() > 0 ? "busy" : "idle";
        }
    }

    /** What the picture has, by name, so that a change of figures moves nothing. */
    public record Drawn(List<Node> nodes, List<Edge> edges) {
        public int indexOf(String service) {
            return nodes.stream().map(Node::name).toList().indexOf(service);
        }
    }

    /** With a service in focus, it has only that one's edges. */
    public static ServiceMap of(
            Catalog catalog,
            List<PairFigures> pairs,
            Map<ServicePair, Long> traffic,
            @Nullable String focus,
            Instant now) {
        Map<ServicePair, PairFigures> known = new HashMap<>();
        Stream.concat(declared(catalog), traffic.keySet().stream())
                .forEach(pair -> known.put(pair, PairFigures.idle(pair)));
        pairs.forEach(figures -> known.put(figures.pair(), figures));
        List<Edge> edges = known.values().stream()
                .filter(figures -> focus == null || ends(figures).anyMatch(focus::equals))
                .map(figures -> new Edge(figures, traffic.getOrDefault(figures.pair(), 0L)))
                .sorted(Comparator.comparingLong((Edge edge) -> -edge.now.waiting())
                        .thenComparingLong(edge -> -edge.messages)
                        .thenComparing(edge -> edge.now.pair().toString()))
                .toList();
        Set<String> talking = edges.stream().flatMap(edge -> ends(edge.now)).collect(Collectors.toSet());
        Map<Boolean, List<Node>> nodes = Stream.concat(
                        talking.stream(), focus == null ? named(catalog) : Stream.of(focus))
                .distinct()
                .sorted()
                .map(name -> node(catalog, name, now))
                .collect(Collectors.partitioningBy(node -> talking.contains(node.name)));
        return new ServiceMap(nodes.getOrDefault(true, List.of()), nodes.getOrDefault(false, List.of()), edges);
    }

    /** The first {@link #MOST_DRAWN} edges, and their services. */
    public Drawn drawn() {
        List<Edge> first = edges.stream()
                .limit(MOST_DRAWN)
                .sorted(Comparator.comparing(edge -> edge.now.pair().toString()))
                .toList();
        Set<String> names = first.stream().flatMap(edge -> ends(edge.now)).collect(Collectors.toSet());
        return new Drawn(
                talking.stream().filter(node -> names.contains(node.name)).toList(), first);
    }

    private static Stream<String> ends(PairFigures figures) {
        return Stream.of(figures.pair().from(), figures.pair().to());
    }

    /** Only subscriptions and schedules say who will begin dialogs with whom. */
    private static Stream<ServicePair> declared(Catalog catalog) {
        return Stream.concat(
                catalog.all(ObjectKind.SUBSCRIPTION, Subscription.class).stream()
                        .flatMap(it -> catalog.find(ObjectKind.TOPIC.key(it.topic()), TopicDefinition.class).stream()
                                .map(topic -> new ServicePair(topic.service(), it.service()))),
                catalog.all(ObjectKind.SCHEDULE, Schedule.class).stream()
                        .map(it -> new ServicePair(
                                it.sends().fromService(), it.sends().toService())));
    }

    private static Stream<String> named(Catalog catalog) {
        return Stream.concat(
                catalog.all(ObjectKind.SERVICE, Service.class).stream()
                        .filter(service -> !BuiltIns.isFixed(service.key()))
                        .map(Service::name),
                catalog.all(ObjectKind.ROUTE, Route.class).stream()
                        .flatMap(route -> Stream.ofNullable(route.service())));
    }

    private static Node node(Catalog catalog, String name, Instant now) {
        List<Route> routes = catalog.all(ObjectKind.ROUTE, Route.class).stream()
                .filter(route -> !route.isLocal() && name.equals(route.service()))
                .toList();
        Optional<Route> live =
                routes.stream().filter(route -> route.isLiveAt(now)).findFirst();
        Optional<Queue> queue = catalog.service(name).flatMap(service -> catalog.queue(service.queue()));
        if (queue.isPresent()) {
            boolean on = queue.get().enabled();
            String note = "on " + queue.get().name() + (on ? "" : ", which is off")
                    + live.map(route -> "; routed to " + route.address()).orElse("");
            return new Node(name, note, on ? "service" : "service off");
        }
        if (live.isPresent()) {
            return new Node(name, "at " + live.get().address(), "far");
        }
        return routes.isEmpty()
                ? new Node(name, "not in this broker", "far")
                : new Node(name, "its route " + routes.get(0).name() + " has expired", "far off");
    }
}
