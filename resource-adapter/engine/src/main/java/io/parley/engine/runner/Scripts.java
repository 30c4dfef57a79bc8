package io.parley.engine.runner;

import io.parley.BrokerAdmin;
import io.parley.BrokerConnectionFactory;
import io.parley.BrokerException;
import io.parley.ResultTable;
import io.parley.ScriptChanges;
import io.parley.engine.catalog.ApplyScope;
import io.parley.engine.catalog.ChangedOptions;
import io.parley.engine.catalog.Changes;
import io.parley.engine.catalog.Export;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.change.Definitions;
import io.parley.engine.model.Log;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.runner.apply.ApplyPlan;
import io.parley.engine.runner.apply.Deployment;
import io.parley.engine.runner.ddl.KeySteps;
import io.parley.engine.runner.session.Interpreter;
import io.parley.engine.runner.session.LiveQueryContext;
import io.parley.engine.runner.session.Output;
import io.parley.engine.runner.session.RunningServers;
import io.parley.engine.runner.session.ScriptSummary;
import io.parley.engine.runner.session.SessionState;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Applies, deploys, runs and exports scripts on one broker. Each call joins the caller's transaction. */
public final class Scripts implements ScriptRunner {
    private static final String UNNAMED = "script";
    private static final Pattern CERTIFICATE_FILE = Pattern.compile("(?i).*\\.(cer|cert|crt|der|pem|p12|pfx)");

    /** How far {@link #apply} goes. */
    public enum Mode {
        /** Refuses a change that would destroy messages or break open dialogs. */
        SAFE,
        FORCE,
        /** Changes nothing. */
        DRY_RUN
    }

    /** The outcome. The losses are what the changes destroy or break, in sentences with counts. */
    public record Applied(List<Changes.Change> changes, List<String> losses, List<Finding> findings) {}

    private record Deployed(List<String> changes, List<Finding> findings) {}

    private final Dialogs dialogs;
    private final Definitions definitions;
    private final BrokerConnectionFactory connections;
    private final RunningServers servers;

    public Scripts(
            Dialogs dialogs, Definitions definitions, BrokerConnectionFactory connections, RunningServers servers) {
        this.servers = servers;
        this.dialogs = dialogs;
        this.definitions = definitions;
        this.connections = connections;
    }

    @Override
    public Applied apply(List<Script> scripts, Mode mode) {
        return dialogs.call(op -> {
            Catalog stored = mode == Mode.DRY_RUN ? definitions.current() : definitions.lock();
            Applied applied = perform(op, stored, plan(op, stored, scripts, scripts, ApplyScope.EVERYTHING), mode);
            if (mode != Mode.DRY_RUN && !applied.changes.isEmpty()) {
                dialogs.auditTrail().record(op, ScriptSummary.ofApply(scripts, mode == Mode.FORCE, applied.changes), 0);
            }
            return applied;
        });
    }

    /** What applying the scripts would do where there is no broker yet. */
    public static Applied onNewBroker(List<Script> scripts, String database) {
        ApplyPlan plan = ApplyPlan.of(
                ApplyPlan.newBroker(), scripts, scripts, Instant.now(), ApplyScope.EVERYTHING, () -> database);
        return new Applied(plan.changes(), List.of(), plan.findings());
    }

    /** {@link BrokerAdmin#apply}, or its plan, or the same with force. */
    public ScriptChanges apply(String text, Mode mode) {
        Applied applied = apply(List.of(read(text)), mode);
        applied.findings.forEach(Scripts::log);
        return new ScriptChanges(
                applied.changes.stream().map(Changes.Change::toString).toList(), applied.losses);
    }

    /**
     * Makes the changes that an application's scripts have had since it was last deployed, and logs each. It never forces.
     *
     * @param sources in order; certificate files among them are there for the scripts to name
     */
    public void deploy(String application, List<ScriptSource> sources) {
        List<ScriptSource> texts = sources.stream()
                .filter(source -> !CERTIFICATE_FILE.matcher(source.name()).matches())
                .toList();
        List<Script> scripts = ScriptReader.read(
                texts, sources, new SqlcmdVariables(dialogs.store().host()::variable));
        Deployed deployed = dialogs.call(op -> deploy(op, application, scripts));
        deployed.findings.forEach(Scripts::log);
        deployed.changes.forEach(change -> Log.DEFINITION_DEPLOYED.log(application, change));
        if (!deployed.changes.isEmpty()) {
            Log.DEFINITIONS_DEPLOYED.log(application, deployed.changes.size());
        }
    }

    /** {@link BrokerAdmin#execute}. */
    public List<ResultTable> execute(String text) {
        List<ResultTable> results = new ArrayList<>();
        new Interpreter(
                        context(),
                        new Output() {
                            @Override
                            public void result(ResultTable table) {
                                results.add(table);
                            }

                            @Override
                            public void print(String printed) {
                                Log.SCRIPT_PRINTED.log(printed);
                            }

                            @Override
                            public void notice(Finding finding) {
                                log(finding);
                            }
                        },
                        SessionState.NEW)
                .run(read(text));
        return results;
    }

    @Override
    public Interpreter interpreter(Output output, SessionState state) {
        LiveQueryContext context = context();
        context.fallBehind();
        return new Interpreter(context, output, state).audited();
    }

    public String export() {
        return Export.script(definitions.current());
    }

    private LiveQueryContext context() {
        return new LiveQueryContext(dialogs, definitions, connections.createConnection(), servers);
    }

    private Deployed deploy(Operation op, String application, List<Script> scripts) {
        Catalog stored = definitions.lock();
        var deployment = new Deployment(op.storage().deployedScripts(), application, scripts);
        if (deployment.isUnchanged() && !deployment.lacksRecord()) {
            return new Deployed(List.of(), List.of());
        }
        ChangedOptions scope = deployment.scope();
        ApplyPlan plan;
        try {
            plan = plan(op, stored, scripts, deployment.changed(), scope);
        } catch (ScriptException e) {
            if (!deployment.isUnchanged()) {
                throw e;
            }
            // They were read only for the record. The application needs no change, and must still start.
            return new Deployed(List.of(), e.errors());
        }
        perform(op, stored, plan, Mode.SAFE);
        deployment.record(scope, plan);
        return new Deployed(Changes.inDetail(stored, plan.result()), plan.findings());
    }

    private static ApplyPlan plan(
            Operation op, Catalog stored, List<Script> scripts, List<Script> changed, ApplyScope scope) {
        return ApplyPlan.of(
                stored,
                scripts,
                changed,
                Instant.ofEpochMilli(op.now()),
                scope,
                () -> op.storage().databaseName());
    }

    private Applied perform(Operation op, Catalog stored, ApplyPlan plan, Mode mode) {
        List<String> losses = definitions.losses(stored, plan.result(), mode != Mode.DRY_RUN);
        if (mode == Mode.SAFE && !losses.isEmpty()) {
            throw new BrokerException(refusal(losses));
        }
        if (mode != Mode.DRY_RUN) {
            definitions.change(current -> KeySteps.withCopies(op, plan.result(), plan.keySteps()));
            KeySteps.perform(op, plan.keySteps(), true);
        }
        return new Applied(plan.changes(), losses, plan.findings());
    }

    /** Why changes with these losses are not made. */
    public static String refusal(List<String> losses) {
        return "Nothing was changed. " + String.join(" ", losses)
                + " Let them finish first, or use 'parley apply --force'.";
    }

    private static Script read(String text) {
        return ScriptReader.read(ScriptSource.of(UNNAMED, text), SqlcmdVariables.none());
    }

    private static void log(Finding finding) {
        (finding.kind() == Finding.Kind.SKIPPED ? Log.SCRIPT_SKIPPED : Log.SCRIPT_WARNING).log(finding);
    }
}
