package io.parley.engine.store.catalog;

import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.Login;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.User;
import io.parley.engine.store.catalog.DefinitionTable.Values;
import io.parley.engine.store.jdbc.Row;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables of the definitions for routing, transport and security. */
final class NetworkTables {
    static final List<DefinitionTable<?, ?>> ALL = List.of(
            DefinitionTable.flat(
                    Route.class,
                    "def_route",
                    "name, owner_name, service_name, broker_instance, lifetime_seconds, expires_at, address, mirror_address",
                    NetworkTables::routeValues,
                    row -> new Route(
                            row.text(),
                            row.textOrNull(),
                            row.textOrNull(),
                            row.textOrNull(),
                            lifetime(row),
                            row.text(),
                            row.textOrNull())),
            DefinitionTable.flat(
                    RemoteServiceBinding.class, "def_binding", "name, owner_name, service_name, user_name, anonymous"),
            DefinitionTable.flat(
                    Endpoint.class,
                    "def_endpoint",
                    "name, owner_name, state, port, address, certificate_name, encryption, forwarding, forward_size"),
            DefinitionTable.flat(
                    Certificate.class,
                    "def_certificate",
                    "name, owner_name, subject, starts_at, expires_at, encoded, active",
                    NetworkTables::certificateValues,
                    row -> new Certificate(row.text(), row.textOrNull(), request(row), row.textOrNull(), row.flag())),
            DefinitionTable.flat(User.class, "def_user", "name, login_name, certificate_name"),
            DefinitionTable.flat(Login.class, "def_login", "name, certificate_name"),
            DefinitionTable.flat(
                    Permission.class,
                    "def_permission",
                    "permission_name, object_kind, object_schema, object_name, grantee, denied",
                    NetworkTables::permissionValues,
                    row -> new Permission(row.text(), securable(row), row.text(), row.flag())));

    private NetworkTables() {}

    private static Values routeValues(Route route) {
        Route.Lifetime lifetime = route.lifetime();
        return Values.of(
                route.name(),
                route.owner(),
                route.service(),
                route.brokerInstance(),
                lifetime == null ? null : lifetime.seconds(),
                lifetime == null ? null : millis(lifetime.expiry()),
                route.address(),
                route.mirrorAddress());
    }

    private static Route.@Nullable Lifetime lifetime(Row row) {
        Integer seconds = row.integerOrNull();
        Instant expiry = Instant.ofEpochMilli(row.number());
        return seconds == null ? null : new Route.Lifetime(seconds, expiry);
    }

    private static Values certificateValues(Certificate certificate) {
        Certificate.Request request = certificate.request();
        return Values.of(
                certificate.name(),
                certificate.owner(),
                request == null ? null : request.subject(),
                request == null ? null : millis(request.start()),
                request == null ? null : millis(request.expiry()),
                certificate.encoded(),
                certificate.activeForBeginDialog());
    }

    private static Certificate.@Nullable Request request(Row row) {
        String subject = row.textOrNull();
        Instant start = instant(row.number());
        Instant expiry = instant(row.number());
        return subject == null ? null : new Certificate.Request(subject, start, expiry);
    }

    private static Values permissionValues(Permission permission) {
        ObjectName on = permission.on();
        QueueName queue = on == null ? null : on.queue();
        String name = on == null ? null : on.name();
        return Values.of(
                permission.action(),
                on == null ? null : on.kind(),
                queue == null ? null : queue.schema(),
                queue == null ? name : queue.name(),
                permission.grantee(),
                permission.denied());
    }

    private static @Nullable ObjectName securable(Row row) {
        String kind = row.textOrNull();
        String schema = row.textOrNull();
        String name = row.textOrNull();
        if (kind == null || name == null) {
            return null;
        }
        return schema == null
                ? ObjectName.of(ObjectKind.valueOf(kind), name)
                : ObjectName.of(new QueueName(schema, name));
    }

    private static @Nullable Long millis(@Nullable Instant instant) {
        return instant == null ? null : instant.toEpochMilli();
    }

    private static @Nullable Instant instant(long millis) {
        return millis == 0 ? null : Instant.ofEpochMilli(millis);
    }
}
