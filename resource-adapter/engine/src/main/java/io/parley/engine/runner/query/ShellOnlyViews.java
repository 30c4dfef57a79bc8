package io.parley.engine.runner.query;

import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.EventNotification;
import io.parley.engine.model.definition.Login;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.definition.SchemaCollection;
import io.parley.engine.model.definition.User;
import io.parley.engine.model.view.NetworkViews;
import io.parley.engine.model.view.ObjectNumbers;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The views of definitions that SQL does not have. Scripts test them before they create or drop something. */
final class ShellOnlyViews {
    private ShellOnlyViews() {}

    static void addTo(Map<String, Function<ObjectViews, RowSource<?>>> views) {
        views.put("event_notifications", ShellOnlyViews::notifications);
        views.put(
                "xml_schema_collections",
                all -> all.of(ObjectKind.XML_SCHEMA_COLLECTION, SchemaCollection.class, "xml_collection_id")
                        .column(
                                "schema_id",
                                collection -> ObjectNumbers.ofSchema(
                                        QueueName.parse(collection.name()).schema())));
        views.put(
                "tcp_endpoints",
                all -> all.of(NetworkViews.ENDPOINTS, ObjectKind.ENDPOINT, Endpoint.class)
                        .column("port", Endpoint::port)
                        .column("ip_address", Endpoint::address));
        views.put("certificates", ShellOnlyViews::certificates);
        views.put(
                "database_principals",
                all -> all.of(ObjectKind.USER, User.class, "principal_id")
                        .column("type", user -> user.certificate() == null ? "S" : "C")
                        .column(
                                "type_desc",
                                user -> user.certificate() == null ? "SQL_USER" : "CERTIFICATE_MAPPED_USER"));
        views.put("sysusers", all -> all.of(ObjectKind.USER, User.class, "uid"));
        views.put(
                "server_principals",
                all -> all.of(ObjectKind.LOGIN, Login.class, "principal_id")
                        .column("type", any -> "C")
                        .column("type_desc", any -> "CERTIFICATE_MAPPED_LOGIN"));
        views.put(
                "syslogins", all -> all.of(ObjectKind.LOGIN, Login.class, "sid").column("loginname", Login::name));
    }

    private static RowSource<?> notifications(ObjectViews all) {
        return all.of(ObjectKind.EVENT_NOTIFICATION, EventNotification.class, "object_id")
                .column("parent_class", any -> 1)
                .column("parent_class_desc", any -> "OBJECT_OR_COLUMN")
                .column("parent_id", it -> all.catalog().id(it.queue().key()))
                .column("service_name", EventNotification::toService)
                .column(
                        "broker_instance",
                        it -> Objects.requireNonNullElse(
                                it.toBroker(), all.catalog().broker().id()));
    }

    private static RowSource<?> certificates(ObjectViews all) {
        return all.of(ObjectKind.CERTIFICATE, Certificate.class, "certificate_id")
                .column("principal_id", it -> ObjectNumbers.ofUser(all.catalog(), it.owner()))
                .column("is_active_for_begin_dialog", Certificate::activeForBeginDialog)
                .column(
                        "subject",
                        it -> it.request() == null ? null : it.request().subject());
    }
}
