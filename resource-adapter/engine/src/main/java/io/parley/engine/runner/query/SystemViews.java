package io.parley.engine.runner.query;

import io.parley.BrokerException;
import io.parley.engine.catalog.DraftCatalog;
import io.parley.engine.model.NearMisses;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.view.CatalogAtTime;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Finds what a name after FROM stands for. */
public final class SystemViews {
    private static final Map<String, Function<ObjectViews, RowSource<?>>> OF_DEFINITIONS = new TreeMap<>();

    static {
        ObjectViews.addTo(OF_DEFINITIONS);
        ShellOnlyViews.addTo(OF_DEFINITIONS);
        DatabaseViews.addTo(OF_DEFINITIONS);
    }

    private SystemViews() {}

    /** The views that show definitions, without {@code sys.}. */
    public static Set<String> names() {
        return Collections.unmodifiableSet(OF_DEFINITIONS.keySet());
    }

    static RowSource<?> find(QueueName source, QueryContext context) {
        DraftCatalog definitions = context.definitions();
        if (definitions.has(source.key())) {
            return context.queue(source);
        }
        String schema = source.schema().toLowerCase(Locale.ROOT);
        String name = source.name().toLowerCase(Locale.ROOT);
        boolean system = schema.equals("sys") || schema.equals("information_schema");
        if (!system && !name.startsWith("sys")) {
            throw noSuchSource(source, context);
        }
        Function<ObjectViews, RowSource<?>> view = OF_DEFINITIONS.get(name);
        return view != null
                ? view.apply(new ObjectViews(
                        definitions,
                        new CatalogAtTime(definitions.catalog(), context.now().toEpochMilli())))
                : context.liveView(name)
                        .orElseThrow(() -> system
                                ? new UncatchableException(
                                        208,
                                        "Parley does not have the view " + source + "."
                                                + NearMisses.hint(name, names()))
                                : noSuchSource(source, context));
    }

    private static BrokerException noSuchSource(QueueName source, QueryContext context) {
        List<String> queues = context.definitions().catalog().all(ObjectKind.QUEUE, Queue.class).stream()
                .map(Queue::name)
                .toList();
        return new BrokerException(
                208,
                "There is no queue '" + source + "'; Parley selects from queues and sys. views, not from tables."
                        + NearMisses.hint(source.toString(), queues));
    }
}
