package io.parley.engine.model.view;

import static io.parley.engine.model.view.Terms.either;
import static io.parley.engine.model.view.Terms.idOf;
import static io.parley.engine.model.view.Terms.isNull;
import static io.parley.engine.model.view.Terms.stored;
import static io.parley.engine.model.view.Terms.table;
import static io.parley.engine.model.view.Terms.time;
import static io.parley.engine.model.view.Terms.userId;

import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The views of routes, bindings and the endpoint. */
public final class NetworkViews {
    private static final Term<Endpoint> STATE = stored("state", Endpoint::state);
    private static final Term<Endpoint> CERTIFICATE = stored("certificate_name", Endpoint::certificate);
    private static final Term<Endpoint> ENCRYPTION = stored("encryption", Endpoint::encryption);

    public static final ViewDefinition<Route> ROUTES = CatalogViews.owned(
                    "routes", ObjectKind.ROUTE, "route_id", Route::owner)
            .exactName("remote_service_name", stored("service_name", Route::service))
            .column("broker_instance", Route::brokerInstance)
            .column("lifetime", time(stored("expires_at", NetworkViews::expiry)))
            .column("address", Route::address)
            .column("mirror_address", Route::mirrorAddress);

    public static final ViewDefinition<RemoteServiceBinding> BINDINGS = CatalogViews.owned(
                    "remote_service_bindings",
                    ObjectKind.REMOTE_SERVICE_BINDING,
                    "remote_service_binding_id",
                    RemoteServiceBinding::owner)
            .exactName("remote_service_name", stored("service_name", RemoteServiceBinding::service))
            .constant("service_contract_id", 0)
            .column("remote_principal_id", userId(stored("user_name", RemoteServiceBinding::user)))
            .column("is_anonymous_on", stored("anonymous", RemoteServiceBinding::anonymous));

    /** The columns that all of SQL Server's endpoints have. Only the shell has this view. */
    public static final ViewDefinition<Endpoint> ENDPOINTS = CatalogViews.owned(
                    "endpoints", ObjectKind.ENDPOINT, "endpoint_id", Endpoint::owner)
            .constant("protocol", 2)
            .constant("protocol_desc", "TCP")
            .constant("type", 3)
            .constant("type_desc", "SERVICE_BROKER")
            .column("state", table(STATE, Endpoint.State.class, state -> switch (state) {
                case STARTED -> 0;
                case STOPPED -> 1;
                case DISABLED -> 2;
            }))
            .column("state_desc", STATE);

    public static final ViewDefinition<Endpoint> BROKER_ENDPOINTS = ENDPOINTS
            .named("service_broker_endpoints")
            .column("is_message_forwarding_enabled", stored("forwarding", Endpoint::forwarding))
            .column("message_forwarding_size", stored("forward_size", Endpoint::forwardSize))
            .column("connection_auth", either(isNull(CERTIFICATE), 3, 4))
            .column("connection_auth_desc", either(isNull(CERTIFICATE), "NEGOTIATE", "CERTIFICATE"))
            .column("certificate_id", idOf(ObjectKind.CERTIFICATE, CERTIFICATE))
            .column("encryption_algorithm", table(ENCRYPTION, Endpoint.Encryption.class, it -> switch (it) {
                case DISABLED -> 0;
                case REQUIRED -> 2;
                case SUPPORTED -> 4;
            }))
            .column("encryption_algorithm_desc", table(ENCRYPTION, Endpoint.Encryption.class, it -> switch (it) {
                case DISABLED -> "NONE";
                case REQUIRED -> "AES";
                case SUPPORTED -> "NONE, AES";
            }));

    static final List<ViewDefinition<?>> ALL = List.of(ROUTES, BINDINGS, BROKER_ENDPOINTS);

    private NetworkViews() {}

    private static @Nullable Long expiry(Route route) {
        return route.lifetime() == null ? null : route.lifetime().expiry().toEpochMilli();
    }
}
