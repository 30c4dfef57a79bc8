package io.parley.engine.script.ddl;

import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import io.parley.engine.script.grammar.TSqlParser.BindingChangeContext;
import io.parley.engine.script.grammar.TSqlParser.BindingContext;
import io.parley.engine.script.grammar.TSqlParser.BindingOptionContext;
import io.parley.engine.script.grammar.TSqlParser.EndpointContext;
import io.parley.engine.script.grammar.TSqlParser.EndpointOptionContext;
import io.parley.engine.script.grammar.TSqlParser.RouteContext;
import io.parley.engine.script.grammar.TSqlParser.RouteOptionContext;
import io.parley.engine.script.parse.ClauseReader;
import io.parley.engine.script.statement.Ddl;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Reads the DDL of routes, remote service bindings and the endpoint. */
final class NetworkDdl {
    private NetworkDdl() {}

    static Ddl createRoute(RouteContext route) {
        if (route.routeOption().stream().noneMatch(option -> option.ADDRESS() != null)) {
            throw ClauseReader.error(
                    route, 9659, "The route has no address; add ADDRESS = 'TCP://host:port' or ADDRESS = 'LOCAL'.");
        }
        var blank = new Route(ClauseReader.name(route.name()), null, null, null, null, Route.LOCAL, null);
        BiFunction<Route, Ddl.Context, Route> edit = edit(route);
        return new Ddl.Create(ObjectName.of(blank), around -> edit.apply(blank, around));
    }

    static Ddl alter(RouteContext route) {
        return Ddl.Alter.of(ClauseReader.name(ObjectKind.ROUTE, route.name()), Route.class, edit(route));
    }

    private static BiFunction<Route, Ddl.Context, Route> edit(RouteContext route) {
        Map<String, RouteOptionContext> options = ClauseReader.options(route.routeOption());
        String owner = ClauseReader.owner(route.owner());
        String service = ClauseReader.option(options, "SERVICE_NAME", option -> field(option, 256));
        String broker = ClauseReader.option(options, "BROKER_INSTANCE", option -> field(option, 128));
        String address = ClauseReader.option(options, "ADDRESS", NetworkDdl::address);
        String mirror = ClauseReader.option(options, "MIRROR_ADDRESS", NetworkDdl::address);
        Integer seconds = ClauseReader.option(
                options, "LIFETIME", option -> ClauseReader.whole(option.number(), 1, Integer.MAX_VALUE, 9746));
        return (old, around) -> new Route(
                old.name(),
                ClauseReader.orKept(owner, old.owner()),
                ClauseReader.orKept(service, old.service()),
                ClauseReader.orKept(broker, old.brokerInstance()),
                seconds == null
                        ? old.lifetime()
                        : new Route.Lifetime(seconds, around.now().plusSeconds(seconds)),
                Objects.requireNonNullElse(address, old.address()),
                ClauseReader.orKept(mirror, old.mirrorAddress()));
    }

    private static String field(RouteOptionContext option, int longest) {
        if (option.string().getText().isBlank()) {
            throw ClauseReader.error(
                    option.string(),
                    9659,
                    ClauseReader.keyword(option) + " cannot be empty; give it a value, or leave it out.");
        }
        return ClauseReader.text(option.string(), ClauseReader.keyword(option), longest, 9660);
    }

    private static String address(RouteOptionContext option) {
        String address = field(option, 256).strip();
        return address.equalsIgnoreCase(Route.LOCAL) ? Route.LOCAL : address;
    }

    static RemoteServiceBinding binding(BindingContext binding) {
        if (binding.bindingOption().stream().noneMatch(option -> option.USER() != null)) {
            throw ClauseReader.error(
                    binding,
                    102,
                    "The binding has no user; add USER = and the owner of the remote service's certificate.");
        }
        return edit(binding.bindingOption())
                .apply(new RemoteServiceBinding(
                        ClauseReader.name(binding.name()),
                        ClauseReader.owner(binding.owner()),
                        ClauseReader.remoteService(binding.string()),
                        "",
                        false));
    }

    static Ddl alter(BindingChangeContext change) {
        UnaryOperator<RemoteServiceBinding> edit = edit(change.bindingOption());
        return Ddl.Alter.of(
                ClauseReader.name(ObjectKind.REMOTE_SERVICE_BINDING, change.name()),
                RemoteServiceBinding.class,
                (old, around) -> edit.apply(old));
    }

    /** Unlike other options, an ANONYMOUS that is left out is OFF (OBJ-9). */
    private static UnaryOperator<RemoteServiceBinding> edit(List<BindingOptionContext> list) {
        Map<String, BindingOptionContext> options = ClauseReader.options(list);
        String user = ClauseReader.option(options, "USER", option -> ClauseReader.name(option.name()));
        boolean anonymous = Boolean.TRUE.equals(
                ClauseReader.option(options, "ANONYMOUS", option -> ClauseReader.on(option.onOff())));
        return old -> new RemoteServiceBinding(
                old.name(), old.owner(), old.service(), Objects.requireNonNullElse(user, old.user()), anonymous);
    }

    static Endpoint endpoint(EndpointContext endpoint) {
        if (endpoint.TCP() == null || endpoint.SERVICE_BROKER() == null) {
            throw ClauseReader.error(
                    endpoint,
                    102,
                    "The endpoint is not complete; write AS TCP (LISTENER_PORT = 4022) FOR SERVICE_BROKER after its name and STATE.");
        }
        return edit(endpoint).apply(Endpoint.named(ClauseReader.name(endpoint.name())));
    }

    static Ddl alter(EndpointContext endpoint) {
        UnaryOperator<Endpoint> edit = edit(endpoint);
        return Ddl.Alter.of(
                ClauseReader.name(ObjectKind.ENDPOINT, endpoint.name()),
                Endpoint.class,
                (old, around) -> edit.apply(old));
    }

    private static UnaryOperator<Endpoint> edit(EndpointContext endpoint) {
        Map<String, EndpointOptionContext> options = ClauseReader.options(endpoint.endpointOption());
        String owner = ClauseReader.owner(endpoint.owner());
        Endpoint.State state =
                endpoint.state == null ? null : ClauseReader.constant(Endpoint.State.class, endpoint.state);
        Integer port = ClauseReader.option(
                options, "LISTENER_PORT", option -> ClauseReader.whole(option.number(), 1024, 32767, 0));
        Optional<String> address = Optional.ofNullable(options.get("LISTENER_IP"))
                .map(EndpointOptionContext::address)
                .map(given -> ClauseReader.text(given, "LISTENER_IP", 128, 0));
        Optional<String> certificate = Optional.ofNullable(options.get("AUTHENTICATION"))
                .map(EndpointOptionContext::name)
                .map(ClauseReader::name);
        Endpoint.Encryption encryption = ClauseReader.option(
                options, "ENCRYPTION", option -> ClauseReader.constant(Endpoint.Encryption.class, option.choice));
        Boolean forwarding = ClauseReader.option(options, "MESSAGE_FORWARDING", option -> option.ENABLED() != null);
        Integer size = ClauseReader.option(
                options,
                "MESSAGE_FORWARD_SIZE",
                option -> ClauseReader.whole(option.number(), 0, Integer.MAX_VALUE, 0));
        boolean setsAddress = options.containsKey("LISTENER_IP");
        boolean setsCertificate = options.containsKey("AUTHENTICATION");
        return old -> new Endpoint(
                old.name(),
                ClauseReader.orKept(owner, old.owner()),
                Objects.requireNonNullElse(state, old.state()),
                Objects.requireNonNullElse(port, old.port()),
                setsAddress ? address.orElse(null) : old.address(),
                setsCertificate ? certificate.orElse(null) : old.certificate(),
                Objects.requireNonNullElse(encryption, old.encryption()),
                Objects.requireNonNullElse(forwarding, old.forwarding()),
                Objects.requireNonNullElse(size, old.forwardSize()));
    }
}
