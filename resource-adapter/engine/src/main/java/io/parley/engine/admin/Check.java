package io.parley.engine.admin;

import io.parley.engine.admin.query.Evaluator;
import io.parley.engine.admin.query.Variables;
import io.parley.engine.catalog.DeclaredDdl;
import io.parley.engine.catalog.Draft;
import io.parley.engine.catalog.Intent;
import io.parley.engine.catalog.Reconciliation;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Service;
import io.parley.engine.script.Command;
import io.parley.engine.script.Ddl;
import io.parley.engine.script.Finding;
import io.parley.engine.script.Position;
import io.parley.engine.script.Script;
import io.parley.engine.script.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * What scripts hold, found with no database.
 *
 * @param created every CREATE of a broker object, whether or not a guard would let it run
 */
public record Check(List<Created> created, List<Finding> findings) {
    /** One CREATE statement. */
    public record Created(ObjectName name, Position at) {}

    public static Check of(List<Script> scripts) {
        List<Finding> findings = new ArrayList<>();
        List<Created> created = new ArrayList<>();
        for (Script script : scripts) {
            findings.addAll(Inventory.findings(script));
            for (Statement statement : Inventory.statements(script)) {
                Command command =
                        statement.command() instanceof Command.Broken broken ? broken.attempted() : statement.command();
                if (command instanceof Ddl.Create create) {
                    created.add(new Created(create.name(), statement.at()));
                }
            }
        }
        Draft empty = Draft.of(Plan.newBroker());
        var declared = new DeclaredDdl(empty);
        findings.addAll(new Declarer(declared, Declarer.Guards.IGNORE, Instant.EPOCH).walk(scripts));
        var reconciled = new Reconciliation(empty, declared, Intent.EVERYTHING);
        findings.addAll(reconciled.findings(false));
        Set<ObjectKey> advised = new HashSet<>();
        for (Created each : created) {
            reconciled
                    .catalog()
                    .find(each.name.key())
                    .filter(definition -> advised.add(definition.key()))
                    .flatMap(Check::advice)
                    .ifPresent(advice -> findings.add(Finding.of(Finding.Kind.ADVICE, each.at, advice)));
        }
        scripts.stream()
                .flatMap(script -> Inventory.statements(script).stream())
                .forEach(statement -> {
                    if (statement.command() instanceof Ddl.Alter alter
                            && alter.name().kind() == ObjectKind.QUEUE
                            && !advised.contains(alter.name().key())) {
                        // The queue is created elsewhere, but its procedure is named here.
                        var around = new StatementSurroundings(
                                scripts.get(0),
                                statement.at(),
                                Instant.EPOCH,
                                true,
                                new Evaluator(
                                        new Declarer(declared, Declarer.Guards.IGNORE, Instant.EPOCH), new Variables()),
                                findings::add);
                        advice(alter.edit()
                                        .apply(
                                                Queue.named(Objects.requireNonNull(
                                                        alter.name().queue())),
                                                around))
                                .ifPresent(advice ->
                                        findings.add(Finding.of(Finding.Kind.ADVICE, statement.at(), advice)));
                    }
                });
        return new Check(created, Inventory.sorted(findings));
    }

    private static Optional<String> advice(Definition definition) {
        if (definition instanceof Queue queue
                && queue.activation() != null
                && queue.activation().procedure() != null) {
            return Optional.of("The activation procedure " + queue.activation().procedure()
                    + " needs an MDB: write a ServiceProgram with queue = \"" + queue.name() + "\".");
        }
        return definition instanceof Service service && service.contracts().isEmpty()
                ? Optional.of("The service '" + service.name()
                        + "' accepts no contract, so it can only begin dialogs; if it is a target, list its contracts.")
                : Optional.empty();
    }
}
