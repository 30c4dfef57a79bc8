package io.parley.engine.admin.watch;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Handles;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.model.definition.Route;
import io.parley.engine.routing.NextHop;
import io.parley.engine.store.browse.QueueSurvey;
import io.parley.engine.store.watch.DialogSurvey.Party;
import io.parley.engine.store.watch.DialogSurvey.Unsent;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What the tables hold: the costly part of an {@link Overview}. */
record TableCounts(
        Map<Integer, QueueSurvey.Depth> depths,
        Map<Integer, Long> parked,
        Map<String, Long> deadLetters,
        Map<ObjectKey, Backlog> byQueueOrRoute,
        Backlog transmission) {
    /** Messages in the transmission queue, with the status of the oldest. */
    record Backlog(long messages, long oldestEnqueuedAt, String status) {
        static final Backlog NONE = new Backlog(0, Long.MAX_VALUE, "");

        Backlog plus(Backlog other) {
            Backlog older = other.oldestEnqueuedAt < oldestEnqueuedAt ? other : this;
            return new Backlog(messages + other.messages, older.oldestEnqueuedAt, older.status);
        }
    }

    static TableCounts take(Operation op) {
        Catalog catalog = op.catalog();
        Map<ObjectKey, Backlog> waiting = new HashMap<>();
        Backlog all = Backlog.NONE;
        for (Unsent unsent : op.storage().dialogSurvey().unsent()) {
            var own = new Backlog(unsent.messages(), unsent.oldestEnqueuedAt(), unsent.status());
            all = all.plus(own);
            destination(op, catalog, unsent.side()).ifPresent(key -> waiting.merge(key, own, Backlog::plus));
        }
        QueueSurvey queues = op.storage().queues();
        return new TableCounts(
                queues.depths(op.now()),
                queues.parked(),
                op.storage().deadLetters().counts(),
                waiting,
                all);
    }

    private static Optional<ObjectKey> destination(Operation op, Catalog catalog, Party side) {
        if (!side.farIsLocal()
                && op.dialogs()
                                .routes(catalog)
                                .find(
                                        side.farService(),
                                        side.farBroker(),
                                        Handles.conversationId(side.handle()),
                                        op.now())
                        instanceof NextHop.Remote remote) {
            return Optional.of(remote.route().key());
        }
        return catalog.service(side.farService()).map(service -> service.queue().key());
    }

    Overview overview(Catalog catalog, Cluster cluster, String database, long now) {
        return new Overview(
                catalog.broker().id(),
                catalog.broker().enabled(),
                database,
                Instant.ofEpochMilli(now),
                cluster.servers().stream()
                        .map(report -> new Overview.ServerFigures(
                                report.server().name(),
                                Instant.ofEpochMilli(report.server().startedAt()),
                                report.tasks().size(),
                                report.connections().size()))
                        .toList(),
                catalog.all(ObjectKind.QUEUE, Queue.class).stream()
                        .filter(queue -> !BuiltIns.isFixed(queue.key()))
                        .sorted(Comparator.comparing(Queue::name, String.CASE_INSENSITIVE_ORDER))
                        .map(queue -> figures(queue, catalog, cluster, now))
                        .toList(),
                catalog.all(ObjectKind.ROUTE, Route.class).stream()
                        .filter(route -> !route.isLocal())
                        .map(route -> figures(route, now))
                        .toList(),
                transmission.messages,
                Math.max(0, now - transmission.oldestEnqueuedAt));
    }

    private Overview.QueueFigures figures(Queue queue, Catalog catalog, Cluster cluster, long now) {
        int id = catalog.id(queue.key());
        QueueSurvey.Depth depth = depths.getOrDefault(id, QueueSurvey.Depth.EMPTY);
        long age = depth.messages() == 0 ? 0 : Math.max(0, now - depth.oldestEnqueuedAt());
        Backlog entering = byQueueOrRoute.getOrDefault(queue.key(), Backlog.NONE);
        return new Overview.QueueFigures(
                catalog.nameOf(queue),
                queue.enabled(),
                queue.enabled() ? null : Objects.requireNonNullElse(queue.disabledReason(), "STATUS = OFF"),
                depth.messages(),
                age,
                entering.messages,
                Math.max(age, now - entering.oldestEnqueuedAt),
                parked.getOrDefault(id, 0L),
                deadLetters.getOrDefault(catalog.nameOf(queue), 0L),
                queue.maxRate().map(Rate::toString).orElse(null),
                cluster.programs(id),
                cluster.readers(id),
                cluster.sum(id, ServerReport.Reading::enqueued),
                cluster.sum(id, ServerReport.Reading::received));
    }

    private Overview.RouteFigures figures(Route route, long now) {
        Backlog backlog = byQueueOrRoute.getOrDefault(route.key(), Backlog.NONE);
        return new Overview.RouteFigures(
                route.name(),
                route.service(),
                route.address(),
                backlog.messages,
                Math.max(0, now - backlog.oldestEnqueuedAt),
                backlog.status,
                !route.isLiveAt(Instant.ofEpochMilli(now)));
    }
}
