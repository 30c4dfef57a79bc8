package io.parley.engine.admin.diagnose;

import io.parley.Diagnosis.Code;
import io.parley.Side;
import io.parley.engine.catalog.SuggestedSql;
import io.parley.engine.model.NearMisses;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.Service;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether the services that dialogs name are there, and accept their contracts. */
record ServiceChecks(DiagnosisRun exam) {
    /** Returns whether the initiating service is here. */
    boolean source(DialogPath path) {
        String contract = path.contract();
        if (contract != null && exam.catalog.contract(contract).isEmpty()) {
            exam.stuck(
                    Code.CONTRACT_NOT_ACCEPTED,
                    "contract " + contract,
                    "There is no contract '" + contract + "'." + NearMisses.hint(contract, names(ObjectKind.CONTRACT)),
                    "Correct the name, which must match in case too, or define it with CREATE CONTRACT.");
        }
        return exam.catalog.service(path.from()).isPresent();
    }

    /** A target that should be in this broker. Returns whether something is wrong with it. */
    boolean localTarget(DialogPath path, long waiting) {
        Service target = exam.catalog.service(path.to()).orElse(null);
        if (target == null) {
            unknown(
                    waiting > 0 || exam.path != null,
                    path.to(),
                    Objects.requireNonNullElse(path.contract(), BuiltIns.DEFAULT_CONTRACT),
                    waiting > 0
                            ? FindingText.waiting(waiting) + " for it, from '" + path.from() + "'"
                            : "dialogs from '" + path.from() + "' name it");
            return true;
        }
        String contract = path.contract();
        if (contract == null
                ? !target.contracts().isEmpty()
                : target.contracts().contains(contract)
                        || exam.catalog.contract(contract).isEmpty()) {
            return false;
        }
        exam.stuck(
                Code.CONTRACT_NOT_ACCEPTED,
                "service " + target.name(),
                "Service '" + target.name() + "' "
                        + (target.contracts().isEmpty()
                                ? "accepts no contract"
                                : "does not accept contract '" + contract + "'")
                        + ", so dialogs from '" + path.from() + "' are refused.",
                addContract(
                        target,
                        contract != null ? contract : unaccepted().findFirst().orElse(BuiltIns.DEFAULT_CONTRACT)));
        return true;
    }

    /** @param contract the one that it would have to accept; null if it only begins dialogs */
    void unknown(boolean stuck, String service, @Nullable String contract, String consequence) {
        exam.add(
                stuck,
                Code.UNKNOWN_SERVICE,
                "service " + service,
                "There is no service '" + service + "' and no route to one, yet " + consequence + "."
                        + NearMisses.hint(service, names(ObjectKind.SERVICE)),
                "Correct the name, which must match in case too, and end the dialogs that have the wrong one; or give it a route;"
                        + " or define it here: " + createService(service, contract));
    }

    private String createService(String service, @Nullable String contract) {
        String queue = SuggestedSql.name(freeName(ObjectKind.QUEUE, "For ", service));
        return "CREATE QUEUE " + queue + "; CREATE SERVICE " + SuggestedSql.name(service) + " ON QUEUE " + queue
                + (contract == null ? "" : " (" + SuggestedSql.name(contract) + ")") + ";";
    }

    private String freeName(ObjectKind kind, String prefix, String service) {
        String stem = prefix + service.substring(0, Math.min(service.length(), 100));
        List<String> taken = names(kind);
        return Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? stem : stem + " " + number)
                .filter(name -> taken.stream().noneMatch(name::equalsIgnoreCase))
                .findFirst()
                .orElseThrow();
    }

    /** The path runs from the side that would send. */
    void noRoute(boolean stuck, DialogPath path, Side sender, String consequence) {
        boolean back = sender == Side.TARGET;
        boolean here = !back
                && path.farBroker() == null
                && exam.catalog.service(path.to()).isPresent();
        List<String> routed = exam.catalog.all(ObjectKind.ROUTE, Route.class).stream()
                .flatMap(route -> Stream.ofNullable(route.service()))
                .toList();
        exam.add(
                stuck,
                back ? Code.NO_ROUTE_BACK : Code.NO_ROUTE,
                "service " + path.to(),
                "No route leads " + (back ? "back " : "") + "from '" + path.from() + "' to service '" + path.to() + "'"
                        + (path.farBroker() == null ? "" : " of broker " + path.farBroker()) + consequence + "."
                        + (routed.contains(path.to())
                                ? " Its route has expired, or is for another broker."
                                : NearMisses.hint(path.to(), routed)),
                (here ? "" : "With that broker's address: ") + "CREATE ROUTE "
                        + SuggestedSql.name(freeName(ObjectKind.ROUTE, "To ", path.to())) + " WITH SERVICE_NAME = "
                        + SuggestedSql.string(path.to()) + ", ADDRESS = '" + (here ? Route.LOCAL : "TCP://host:4022")
                        + "';");
    }

    /** A service that only begins dialogs needs no contract, so one without is suspect only if a contract lacks a taker. */
    void contractsWithoutTarget() {
        List<Service> bare = exam.catalog.all(ObjectKind.SERVICE, Service.class).stream()
                .filter(service -> service.contracts().isEmpty() && !BuiltIns.isFixed(service.key()))
                .toList();
        if (bare.isEmpty()
                || !exam.catalog.all(ObjectKind.ROUTE, Route.class).stream().allMatch(Route::isLocal)) {
            return;
        }
        String names = bare.stream()
                .limit(5)
                .map(service -> "'" + service.name() + "'")
                .collect(Collectors.joining(", "));
        unaccepted()
                .forEach(contract -> exam.warn(
                        Code.CONTRACT_NOT_ACCEPTED,
                        "contract " + contract,
                        "No service accepts contract '" + contract + "', and " + names
                                + (bare.size() == 1 ? " accepts" : " accept") + " no contract at all.",
                        "Add it to the service that is to be the target, as in "
                                + addContract(bare.get(bare.size() - 1), contract)));
    }

    private Stream<String> unaccepted() {
        Set<String> accepted = exam.catalog.all(ObjectKind.SERVICE, Service.class).stream()
                .flatMap(service -> service.contracts().stream())
                .collect(Collectors.toSet());
        return names(ObjectKind.CONTRACT).stream()
                .filter(name -> !accepted.contains(name) && !BuiltIns.isFixed(ObjectKind.CONTRACT.key(name)));
    }

    private static String addContract(Service service, String contract) {
        return "ALTER SERVICE " + SuggestedSql.name(service.name()) + " (ADD CONTRACT " + SuggestedSql.name(contract)
                + ");";
    }

    private List<String> names(ObjectKind kind) {
        return exam.catalog.all(kind, Definition.class).stream()
                .map(Definition::name)
                .toList();
    }
}
