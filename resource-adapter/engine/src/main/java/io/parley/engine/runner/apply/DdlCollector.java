package io.parley.engine.runner.apply;

import io.parley.BrokerException;
import io.parley.engine.catalog.DeclaredDdl;
import io.parley.engine.catalog.DraftCatalog;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.runner.ddl.ForeignObjects;
import io.parley.engine.runner.ddl.StatementContext;
import io.parley.engine.runner.ddl.UsedDatabases;
import io.parley.engine.runner.query.Assignments;
import io.parley.engine.runner.query.Evaluator;
import io.parley.engine.runner.query.QueryContext;
import io.parley.engine.runner.query.RowSource;
import io.parley.engine.runner.query.UncatchableException;
import io.parley.engine.runner.query.Variables;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.statement.CertificateBackups;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.KeyStep;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.ScriptContents;
import io.parley.engine.script.statement.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Walks scripts for their DDL. It follows their guards and variables, and runs nothing else. */
public final class DdlCollector implements QueryContext {
    /** What the walk does at an IF. */
    public enum Guards {
        EVALUATE,
        /** For a look at scripts with no broker: both branches are taken, and nothing is dropped. */
        IGNORE
    }

    private record Postponed(Script script, ScriptPosition at, Ddl.Alter alter) {}

    private final DeclaredDdl declared;
    private final Guards guards;
    private final Instant now;
    private final Variables variables = new Variables();
    private final Evaluator evaluator = new Evaluator(this, variables);
    private final List<Finding> findings = new ArrayList<>();
    private final Set<ObjectKey> toBeCreated = new HashSet<>();
    private final Map<ObjectKey, List<Postponed>> postponed = new HashMap<>();
    private final Set<ObjectKey> createdOrDropped = new HashSet<>();
    private final List<KeyStep> keySteps;
    private final ControlFlow flow = new ControlFlow(evaluator, findings::add);
    private final UsedDatabases databases;
    private final ForeignObjects foreign = new ForeignObjects();
    private final CertificateBackups backups = new CertificateBackups();

    public DdlCollector(DeclaredDdl declared, Guards guards, Instant now) {
        this(declared, guards, now, new ArrayList<>(), () -> "");
    }

    /**
     * @param keySteps gets what the statements leave to be done
     * @param database gives the name of the connected database
     */
    public DdlCollector(
            DeclaredDdl declared, Guards guards, Instant now, List<KeyStep> keySteps, Supplier<String> database) {
        this.databases = new UsedDatabases(database);
        this.keySteps = keySteps;
        this.declared = declared;
        this.guards = guards;
        this.now = now;
    }

    /** Returns what it found wrong or odd in the DDL. */
    List<Finding> walk(List<Script> scripts) {
        scripts.forEach(script -> toBeCreated.addAll(ScriptContents.created(script)));
        scripts.forEach(databases::expect);
        scripts.forEach(foreign::expect);
        scripts.forEach(backups::expect);
        createdOrDropped.addAll(toBeCreated);
        scripts.forEach(script -> createdOrDropped.addAll(ScriptContents.dropped(script)));
        for (Script script : scripts) {
            Set<ObjectKey> own = ScriptContents.created(script);
            toBeCreated.removeAll(own);
            for (Script.Batch batch : script.batches()) {
                variables.endBatch();
                ScriptContents.declarations(batch).forEach(variables::declare);
                flow.beginBatch();
                for (Statement statement : batch.statements()) {
                    if (batch.repeat() == 0) {
                        leaveOut(statement, "its batch ends with GO 0");
                    } else {
                        take(script, statement);
                    }
                }
            }
            own.forEach(key -> Objects.requireNonNullElse(postponed.remove(key), List.<Postponed>of())
                    .forEach(late -> define(late.script, late.at, late.alter)));
        }
        flow.end();
        return findings;
    }

    private void take(Script script, Statement statement) {
        Command command = statement.command();
        Optional<String> whyLeftOut = flow.whyLeftOut(statement);
        if (whyLeftOut.isPresent()) {
            leaveOut(statement, whyLeftOut.get());
            return;
        }
        if (command instanceof Ddl) {
            flow.define(statement.at());
        }
        variables.setSession("@@TRANCOUNT", flow.transactions());
        if (command instanceof Ddl.Alter alter
                && toBeCreated.contains(alter.name().key())) {
            // The files of a folder come by name, so an ALTER can come before the file with its CREATE.
            postponed
                    .computeIfAbsent(alter.name().key(), key -> new ArrayList<>())
                    .add(new Postponed(script, statement.at(), alter));
        } else if (command instanceof Ddl ddl) {
            define(script, statement.at(), ddl);
        } else if (command instanceof Control.If branch && guards == Guards.EVALUATE) {
            branch(script, statement, branch);
        } else if (command instanceof Control.Try attempt && guards == Guards.EVALUATE) {
            take(script, attempt.body());
            leaveOut(attempt.handler(), "it is in a CATCH block");
        } else {
            if (guards == Guards.EVALUATE) {
                flow.follow(statement, true);
            }
            if (command instanceof Command.Use use) {
                databases.use(use.database());
            }
            assign(command);
            command.inner().forEach(inner -> take(script, inner));
        }
    }

    private void define(Script script, ScriptPosition at, Ddl ddl) {
        var around = new StatementContext(script, at, now, true, evaluator, findings::add, backups, keySteps);
        Optional<String> whyPassedOver = foreign.whyPassedOver(ddl, around, this::definitions);
        if (whyPassedOver.isPresent()) {
            findings.add(Finding.of(Finding.Kind.SKIPPED, at, whyPassedOver.get()));
            return;
        }
        if (ddl instanceof Ddl.Drop drop) {
            drop.names().forEach(name -> postponed.remove(name.key()));
            if (guards == Guards.IGNORE) {
                drop.names().forEach(name -> declared.allowAnother(name.key()));
                return;
            }
        }
        if (ddl instanceof Ddl.Alter alter
                && !definitions().has(alter.name().key())
                && createdOrDropped.contains(alter.name().key())) {
            // As when a script stops a queue before it drops it, and the queue is gone already.
            findings.add(Finding.of(
                    Finding.Kind.LEFT_OUT,
                    at,
                    "This ALTER has no effect, since the " + alter.name() + " does not exist at this point."));
            return;
        }
        try {

            if (guards == Guards.IGNORE
                    || !(ddl instanceof Ddl.SetBroker set)
                    || databases.concernsBroker(set, option -> false, around)) {
                declared.take(at, ddl, around);
            }
        } catch (BrokerException e) {
            boolean elsewhere = e instanceof UncatchableException
                    || e.errorNumber() == StatementContext.NO_SUCH_FILE
                    || (ddl instanceof Ddl.Alter alter
                            && !definitions().has(alter.name().key()));
            findings.add(Finding.error(at, e)
                    .as(elsewhere && guards == Guards.IGNORE ? Finding.Kind.WARNING : Finding.Kind.ERROR));
        }
    }

    private void branch(Script script, Statement statement, Control.If branch) {
        Statement taken;
        try {
            flow.requireUsualValues();
            taken = evaluator.value(branch.condition()).isTrue() ? branch.then() : branch.otherwise();
        } catch (BrokerException e) {
            undecided(statement, Finding.error(statement.at(), e));
            return;
        }
        if (taken != null) {
            take(script, taken);
        }
    }

    /** To guess would risk a broker that lacks an object, or has the wrong one. */
    private void undecided(Statement branch, Finding why) {
        List<Command> inside = new ArrayList<>();
        branch.walk(inner -> inside.add(inner.command()));
        if (inside.stream().anyMatch(command -> command instanceof Ddl.Create || command instanceof Ddl.Alter)) {
            findings.add(Finding.of(
                    Finding.Kind.ERROR,
                    why.at(),
                    "The definitions depend on this " + branch.label()
                            + ", which cannot be worked out; take it away, since apply can be repeated without. "
                            + why.message()));
        } else {
            leaveOut(branch, "the " + branch.label() + " around it cannot be worked out");
        }
        inside.stream()
                .flatMap(command -> ScriptContents.assigned(command).stream())
                .forEach(variables::spoil);
        branch.walk(inner -> flow.follow(inner, false));
    }

    private void leaveOut(Statement outer, String why) {
        outer.walk(statement -> {
            if (statement.command() instanceof Ddl) {
                findings.add(Finding.of(
                        Finding.Kind.LEFT_OUT,
                        statement.at(),
                        statement.label() + " is not applied, because " + why + "."));
            }
        });
    }

    private void assign(Command command) {
        try {
            if (command instanceof Control.Declare || command instanceof Control.Assign) {
                flow.requireUsualValues();
                Assignments.run(command, evaluator, variables);
            } else if (command instanceof Control.Select select
                    && !ScriptContents.assigned(command).isEmpty()) {
                flow.requireUsualValues();
                variables.setSession(
                        "@@ROWCOUNT", evaluator.select(select.query()).rows().size());
            } else if (!(command instanceof Control.Block)) {
                spoil(command);
            }
        } catch (BrokerException e) {
            spoil(command);
        }
    }

    /** Nothing may be made of what a statement would have set, had it been run. */
    private void spoil(Command command) {
        ScriptContents.assigned(command).forEach(variables::spoil);
        variables.spoil("@@ROWCOUNT");
    }

    @Override
    public DraftCatalog definitions() {
        return declared.draft();
    }

    @Override
    public Instant now() {
        return now;
    }

    @Override
    public Optional<RowSource<?>> liveView(String name) {
        throw onlyDefinitions();
    }

    @Override
    public RowSource<?> queue(QueueName name) {
        throw onlyDefinitions();
    }

    @Override
    public String transmissionStatus(UUID handle) {
        throw onlyDefinitions();
    }

    private static UncatchableException onlyDefinitions() {
        return new UncatchableException("Only the views of the broker's definitions can be read here.");
    }
}
