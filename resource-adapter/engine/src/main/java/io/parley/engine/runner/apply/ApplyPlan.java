package io.parley.engine.runner.apply;

import io.parley.engine.catalog.ApplyScope;
import io.parley.engine.catalog.Changes;
import io.parley.engine.catalog.DeclaredDdl;
import io.parley.engine.catalog.DraftCatalog;
import io.parley.engine.catalog.Reconciliation;
import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.KeyStep;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.ScriptContents;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What applying scripts would make of the stored definitions.
 *
 * @param declared what the scripts say of the broker as it is
 */
public record ApplyPlan(
        Catalog result,
        List<Changes.Change> changes,
        List<Finding> findings,
        List<KeyStep> keySteps,
        DeclaredDdl declared) {

    /**
     * Works it out, and changes nothing.
     *
     * @param changed those of the scripts whose skipped statements are reported, and whose steps on keys are taken
     * @param database gives the name of the connected database
     * @throws ScriptException if a script is wrong, or the definitions would be
     */
    public static ApplyPlan of(
            Catalog stored,
            List<Script> scripts,
            List<Script> changed,
            Instant now,
            ApplyScope scope,
            Supplier<String> database) {
        List<Finding> findings = new ArrayList<>();
        changed.forEach(script -> findings.addAll(ScriptContents.findings(script)));
        ScriptException.throwIfAny(ScriptContents.sorted(findings));
        Set<ObjectKey> wanted = ScriptContents.mentioned(changed);
        DraftCatalog start = DraftCatalog.of(stored);
        Function<DeclaredDdl, Outcome> walk = declared -> {
            List<KeyStep> steps = new ArrayList<>();
            List<Finding> found =
                    new DdlCollector(declared, DdlCollector.Guards.EVALUATE, now, steps, database).walk(scripts);
            return new Outcome(new Reconciliation(start, declared, scope), found, steps);
        };
        var asItIs = new DeclaredDdl(start);
        Outcome outcome = walk.apply(asItIs);
        if (ScriptContents.has(scripts, Control.If.class)) {
            // A guard sees what an earlier run created. If that is just what the scripts give, the job is done.
            Outcome fresh = walk.apply(DeclaredDdl.without(
                    start,
                    scripts.stream()
                            .flatMap(script -> ScriptContents.created(script).stream())
                            .toList()));
            if (fresh.reconciled.changesNothing() && fresh.findings.stream().noneMatch(Finding::isError)) {
                outcome = fresh;
            }
            findings.addAll(outcome.reconciled.differencesFrom(fresh.reconciled));
        }
        findings.addAll(outcome.findings);
        findings.addAll(outcome.reconciled.findings(true));
        List<Finding> sorted = ScriptContents.sorted(findings);
        ScriptException.throwIfAny(sorted);
        Catalog result = outcome.reconciled.catalog();
        return new ApplyPlan(
                result,
                Changes.between(stored, result),
                sorted,
                outcome.keySteps.stream()
                        .filter(step -> wanted.contains(ObjectKind.CERTIFICATE.key(step.certificate())))
                        .toList(),
                asItIs);
    }

    /** The definitions that every broker starts with. */
    public static Catalog newBroker() {
        return BuiltIns.addTo(Catalog.empty(new BrokerIdentity(new UUID(0, 0), true, false)))
                .storedAs(0);
    }

    private record Outcome(Reconciliation reconciled, List<Finding> findings, List<KeyStep> keySteps) {}
}
