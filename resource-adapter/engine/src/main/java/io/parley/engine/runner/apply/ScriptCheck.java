package io.parley.engine.runner.apply;

import io.parley.engine.catalog.ApplyScope;
import io.parley.engine.catalog.DeclaredDdl;
import io.parley.engine.catalog.DraftCatalog;
import io.parley.engine.catalog.Reconciliation;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Service;
import io.parley.engine.runner.ddl.StatementContext;
import io.parley.engine.runner.query.Evaluator;
import io.parley.engine.runner.query.Variables;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.ScriptContents;
import io.parley.engine.script.statement.Statement;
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
public record ScriptCheck(List<Created> created, List<Finding> findings) {
    /** One CREATE statement. */
    public record Created(ObjectName name, ScriptPosition at) {}

    public static ScriptCheck of(List<Script> scripts) {
        List<Finding> findings = new ArrayList<>();
        List<Created> created = new ArrayList<>();
        for (Script script : scripts) {
            findings.addAll(ScriptContents.findings(script));
            for (Statement statement : ScriptContents.statements(script)) {
                Command command =
                        statement.command() instanceof Command.Broken broken ? broken.attempted() : statement.command();
                if (command instanceof Ddl.Create create) {
                    created.add(new Created(create.name(), statement.at()));
                }
            }
        }
        DraftCatalog empty = DraftCatalog.of(ApplyPlan.newBroker());
        var declared = new DeclaredDdl(empty);
        findings.addAll(new DdlCollector(declared, DdlCollector.Guards.IGNORE, Instant.EPOCH).walk(scripts));
        var reconciled = new Reconciliation(empty, declared, ApplyScope.EVERYTHING);
        findings.addAll(reconciled.findings(false));
        Set<ObjectKey> advised = new HashSet<>();
        for (Created each : created) {
            reconciled
                    .catalog()
                    .find(each.name.key())
                    .filter(definition -> advised.add(definition.key()))
                    .flatMap(ScriptCheck::advice)
                    .ifPresent(advice -> findings.add(Finding.of(Finding.Kind.ADVICE, each.at, advice)));
        }
        scripts.stream()
                .flatMap(script -> ScriptContents.statements(script).stream())
                .forEach(statement -> {
                    if (statement.command() instanceof Ddl.Alter alter
                            && alter.name().kind() == ObjectKind.QUEUE
                            && !advised.contains(alter.name().key())) {
                        // The queue is created elsewhere, but its procedure is named here.
                        var around = new StatementContext(
                                scripts.get(0),
                                statement.at(),
                                Instant.EPOCH,
                                true,
                                new Evaluator(
                                        new DdlCollector(declared, DdlCollector.Guards.IGNORE, Instant.EPOCH),
                                        new Variables()),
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
        return new ScriptCheck(created, ScriptContents.sorted(findings));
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
