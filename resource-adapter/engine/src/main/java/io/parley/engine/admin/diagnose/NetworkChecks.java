package io.parley.engine.admin.diagnose;

import io.parley.Diagnosis.Code;
import io.parley.engine.catalog.SuggestedSql;
import io.parley.engine.model.Reason;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import io.parley.engine.routing.RouteTable;
import io.parley.engine.security.Credential;
import io.parley.engine.security.Principals;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The endpoint, certificates and grants, and what other brokers and the transport have said. */
record NetworkChecks(DiagnosisRun exam) {
    private static final Duration NOTICE = Duration.ofDays(30);
    private static final long RECENT_REFUSAL_MILLIS = 300_000;
    private static final Pattern NUMBER = Pattern.compile("\\(error (\\d{1,9})\\)$");

    void run() {
        Endpoint endpoint = routes().endpoint()
                .filter(found -> found.state() == Endpoint.State.STARTED)
                .orElse(null);
        boolean remote = exam.path == null
                || exam.catalog.service(exam.path.from()).isEmpty()
                || exam.catalog.service(exam.path.to()).isEmpty();
        if (!remote) {
            return;
        }
        exam.catalog
                .all(ObjectKind.CERTIFICATE, Certificate.class)
                .forEach(certificate ->
                        principals().named(certificate.name()).ifPresent(issued -> expiry(issued, endpoint)));
        if (exam.path == null) {
            exam.catalog
                    .all(ObjectKind.REMOTE_SERVICE_BINDING, RemoteServiceBinding.class)
                    .forEach(this::certificateOf);
        }
        if (endpoint != null) {
            endpoint(endpoint);
            exam.cluster.servers().forEach(this::server);
        }
    }

    boolean endpointIsDown(boolean stuck) {
        Optional<Reason> why = routes().whyNoNetwork();
        why.ifPresent(
                reason -> exam.add(
                        stuck,
                        Code.ENDPOINT_DOWN,
                        "endpoint",
                        "Dialogs with other brokers need a started endpoint, and this broker has none.",
                        routes().endpoint()
                                .map(endpoint ->
                                        "ALTER ENDPOINT " + SuggestedSql.name(endpoint.name()) + " STATE = STARTED;")
                                .orElse(
                                        "Define one with CREATE ENDPOINT name STATE = STARTED AS TCP (LISTENER_PORT = 4022) FOR SERVICE_BROKER (AUTHENTICATION = CERTIFICATE name).")));
        return why.isPresent();
    }

    /** Messages whose transmission status says why they do not leave by a route. */
    void held(Route route, String problem, String status) {
        Matcher number = NUMBER.matcher(status);
        Code code = codeOf(number.find() ? Integer.parseInt(number.group(1)) : 0);
        exam.stuck(
                code,
                "route " + route.name(),
                problem + ": " + FindingText.ending(status),
                code == Code.PEER_UNREACHABLE
                        ? "Start the broker and its endpoint at " + route.address()
                                + ", open the way to it, or correct the address with ALTER ROUTE "
                                + SuggestedSql.name(route.name()) + " WITH ADDRESS = 'TCP://host:4022';"
                        : remedy(code));
    }

    void binding(DialogPath path) {
        principals()
                .bindingFor(path.to())
                .ifPresentOrElse(
                        this::certificateOf,
                        () -> exam.warn(
                                Code.CERTIFICATE_MISSING,
                                "service " + path.to(),
                                "Service '" + path.to()
                                        + "' has no remote service binding, so dialogs to it would wait unless begun with ENCRYPTION = OFF.",
                                "Import its owner's certificate for a user, and CREATE REMOTE SERVICE BINDING name TO SERVICE "
                                        + SuggestedSql.string(path.to()) + " WITH USER = that user."));
    }

    /** Who the remote sender will be is not known, so any grant counts. */
    void sendGrant(DialogPath path) {
        exam.catalog
                .service(path.to())
                .filter(service -> !exam.op
                        .dialogs()
                        .security()
                        .grants(exam.catalog)
                        .allow(anyone -> true, "SEND", service.key(), null))
                .ifPresent(service -> exam.stuck(
                        Code.MISSING_GRANT,
                        "service " + service.name(),
                        "Nobody has SEND on service '" + service.name()
                                + "', or it is denied, so dialogs from other brokers are refused.",
                        "Grant it to the sender's user, or for dialogs without certificates: GRANT SEND ON SERVICE::"
                                + SuggestedSql.name(service.name()) + " TO public;"));
    }

    private void certificateOf(RemoteServiceBinding binding) {
        if (principals().certificatesOf(binding.user()).isEmpty()) {
            exam.add(
                    exam.path != null,
                    Code.CERTIFICATE_MISSING,
                    "remote service binding " + binding.name(),
                    "User " + binding.user() + ", whom the binding for service '" + binding.service()
                            + "' names, has no certificate.",
                    "Import that of the service's owner with CREATE CERTIFICATE name AUTHORIZATION "
                            + SuggestedSql.name(binding.user()) + " FROM FILE.");
        }
    }

    private void expiry(Credential issued, @Nullable Endpoint endpoint) {
        long left = issued.expiry().toEpochMilli() - exam.op.now();
        boolean ofEndpoint = endpoint != null && issued.name().equalsIgnoreCase(endpoint.certificate());
        if (left < NOTICE.toMillis()) {
            exam.add(
                    left < 0 && ofEndpoint,
                    Code.CERTIFICATE_EXPIRING,
                    "certificate " + issued.name(),
                    "Certificate " + issued.name()
                            + (left < 0
                                    ? " expired " + FindingText.duration(-left) + " ago"
                                    : " expires in " + FindingText.duration(left))
                            + ", at " + issued.expiry() + ".",
                    "Create its successor, import that in the brokers that trust this one"
                            + (ofEndpoint ? ", name it in ALTER ENDPOINT" : "") + ", then DROP CERTIFICATE "
                            + SuggestedSql.name(issued.name()) + ".");
        }
    }

    private void endpoint(Endpoint endpoint) {
        String subject = "endpoint " + endpoint.name();
        if (endpoint.encryption() != Endpoint.Encryption.DISABLED
                && Optional.ofNullable(endpoint.certificate())
                        .flatMap(principals()::named)
                        .isEmpty()) {
            exam.stuck(
                    Code.CERTIFICATE_MISSING,
                    subject,
                    "Endpoint " + endpoint.name()
                            + " has no certificate that has been issued, so no broker can connect.",
                    "Set " + exam.hostWords().keyStoreSetting() + ", and ALTER ENDPOINT "
                            + SuggestedSql.name(endpoint.name())
                            + " FOR SERVICE_BROKER (AUTHENTICATION = CERTIFICATE name).");
        }
        boolean granted = endpoint.owner() != null
                || exam.catalog.all(ObjectKind.PERMISSION, Permission.class).stream()
                        .anyMatch(permission -> !permission.denied()
                                && permission.on() != null
                                && permission.on().key().equals(endpoint.key()));
        if (!granted) {
            exam.warn(
                    Code.MISSING_GRANT,
                    subject,
                    "Nobody has CONNECT on endpoint " + endpoint.name() + ", so every other broker is refused.",
                    "Import each peer's certificate for a user, and GRANT CONNECT ON ENDPOINT::"
                            + SuggestedSql.name(endpoint.name()) + " TO that user.");
        }
    }

    private void server(ServerReport report) {
        String name = report.server().name();
        String trouble = report.server().endpointTrouble();
        if (trouble != null && exam.catalog.broker().enabled()) {
            exam.stuck(
                    Code.ENDPOINT_DOWN,
                    "server " + name,
                    "Server " + name + " talks to no other broker: " + FindingText.ending(trouble),
                    "Do as that says; the server tries again by itself.");
        }
        for (ServerReport.Refused refused : report.refusals()) {
            Code code = codeOf(refused.number());
            if (exam.op.now() - refused.at() < RECENT_REFUSAL_MILLIS
                    && code != Code.TRANSMISSION_HELD
                    && code != Code.PEER_UNREACHABLE) {
                exam.warn(
                        code,
                        "server " + name,
                        "Server " + name + " refused " + refused.peer() + " " + exam.ago(refused.at()) + " ago: "
                                + FindingText.ending(refused.reason()),
                        "Do as that says, in this broker, unless the peer is not one of yours.");
            }
        }
    }

    private static Code codeOf(int number) {
        return switch (Math.abs(number)) {
            case 9744, 9753, 9754, 9783 -> Code.PEER_UNREACHABLE;
            case 9727, 9731, 9733, 9751, 9767, 28024, 28054 -> Code.CERTIFICATE_MISSING;
            case 28025 -> Code.CERTIFICATE_EXPIRING;
            case 8494, 28034 -> Code.MISSING_GRANT;
            case 9793, 9795 -> Code.UNKNOWN_SERVICE;
            case 9666, 9748 -> Code.ENDPOINT_DOWN;
            default -> Code.TRANSMISSION_HELD;
        };
    }

    private static String remedy(Code code) {
        return switch (code) {
            case MISSING_GRANT ->
                "In the broker that refuses, GRANT CONNECT ON ENDPOINT::name TO the user who has the other's certificate.";
            case CERTIFICATE_MISSING ->
                "Give the broker that lacks it the certificate, key or binding; the messages then leave by themselves.";
            case CERTIFICATE_EXPIRING -> "Create the certificate's successor, and import it in the other broker.";
            case UNKNOWN_SERVICE ->
                "Correct the route's address, or create the service in that broker under exactly this name.";
            default -> "Do as the status says, in the broker that it names; the messages then leave by themselves.";
        };
    }

    private RouteTable routes() {
        return exam.op.dialogs().routes(exam.catalog);
    }

    private Principals principals() {
        return exam.op.dialogs().security().principals(exam.catalog);
    }
}
