package io.parley.engine.runner.query;

import io.parley.engine.catalog.DraftCatalog;
import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.Service;
import io.parley.engine.model.view.CatalogAtTime;
import io.parley.engine.model.view.CatalogViews;
import io.parley.engine.model.view.CatalogViews.ContractUsage;
import io.parley.engine.model.view.CatalogViews.MessageUsage;
import io.parley.engine.model.view.NetworkViews;
import io.parley.engine.model.view.ViewDefinition;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the rows of the views of definitions, in memory. A query for one object does not read the others. */
record ObjectViews(DraftCatalog definitions, CatalogAtTime moment) {
    static void addTo(Map<String, Function<ObjectViews, RowSource<?>>> views) {
        add(views, CatalogViews.QUEUES, ObjectKind.QUEUE, Queue.class);
        add(views, CatalogViews.SERVICES, ObjectKind.SERVICE, Service.class);
        add(views, CatalogViews.QUEUE_USAGES, ObjectKind.SERVICE, Service.class);
        add(views, CatalogViews.CONTRACTS, ObjectKind.CONTRACT, Contract.class);
        add(views, CatalogViews.MESSAGE_TYPES, ObjectKind.MESSAGE_TYPE, MessageType.class);
        add(views, CatalogViews.PRIORITIES, ObjectKind.BROKER_PRIORITY, BrokerPriority.class);
        add(views, NetworkViews.ROUTES, ObjectKind.ROUTE, Route.class);
        add(views, NetworkViews.BINDINGS, ObjectKind.REMOTE_SERVICE_BINDING, RemoteServiceBinding.class);
        add(views, NetworkViews.ENDPOINTS, ObjectKind.ENDPOINT, Endpoint.class);
        add(views, NetworkViews.BROKER_ENDPOINTS, ObjectKind.ENDPOINT, Endpoint.class);
        views.put(CatalogViews.CONTRACT_USAGES.name(), ObjectViews::contractUsages);
        views.put(CatalogViews.MESSAGE_USAGES.name(), ObjectViews::messageUsages);
        views.put(CatalogViews.COLLECTION_USAGES.name(), ObjectViews::collectionUsages);
    }

    private static <T extends Definition> void add(
            Map<String, Function<ObjectViews, RowSource<?>>> views,
            ViewDefinition<T> view,
            ObjectKind kind,
            Class<T> type) {
        views.put(view.name(), all -> all.of(view, kind, type));
    }

    Catalog catalog() {
        return moment.catalog();
    }

    /** A row for each object of a kind. */
    <T extends Definition> RowSource<T> of(ViewDefinition<T> view, ObjectKind kind, Class<T> type) {
        return rows(view, kind, type, Stream::of);
    }

    /** The same, with only the name and, in the column {@code id}, the number. */
    <T extends Definition> RowSource<T> of(ObjectKind kind, Class<T> type, String id) {
        return of(CatalogViews.objects(kind.noun(), kind, id), kind, type);
    }

    private RowSource<?> contractUsages() {
        return rows(
                CatalogViews.CONTRACT_USAGES,
                ObjectKind.SERVICE,
                Service.class,
                service -> service.contracts().stream().map(contract -> new ContractUsage(service, contract)));
    }

    private RowSource<?> messageUsages() {
        return rows(
                CatalogViews.MESSAGE_USAGES,
                ObjectKind.CONTRACT,
                Contract.class,
                contract -> contract.messages().entrySet().stream()
                        .map(type -> new MessageUsage(contract, type.getKey(), type.getValue())));
    }

    private RowSource<?> collectionUsages() {
        return rows(
                CatalogViews.COLLECTION_USAGES,
                ObjectKind.MESSAGE_TYPE,
                MessageType.class,
                type -> type.schemaCollection() == null ? Stream.empty() : Stream.of(type));
    }

    private <D extends Definition, T> RowSource<T> rows(
            ViewDefinition<T> view, ObjectKind kind, Class<D> type, Function<D, Stream<T>> rowsOf) {
        String id = view.idColumn();
        return RowSource.<T>searched(wanted -> wanted.value(id)
                        .map(number -> catalog().find((int) number.number(), type).stream())
                        .or(() -> wanted.value("name")
                                .filter(name -> kind != ObjectKind.EVENT_NOTIFICATION
                                        && kind != ObjectKind.XML_SCHEMA_COLLECTION)
                                .map(name -> named(kind, name.text()).map(type::cast)))
                        .orElseGet(() -> catalog().all(kind, type).stream())
                        .flatMap(rowsOf)
                        .toList())
                .columns(view, moment);
    }

    private Stream<? extends Definition> named(ObjectKind kind, String name) {
        return kind == ObjectKind.QUEUE
                ? definitions.queuesNamed(name).stream()
                : catalog().find(kind.key(name)).stream();
    }
}
