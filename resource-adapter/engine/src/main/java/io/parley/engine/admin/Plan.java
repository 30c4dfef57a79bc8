package io.parley.engine.admin;

import io.parley.engine.catalog.Changes;
import io.parley.engine.catalog.DeclaredDdl;
import io.parley.engine.catalog.Draft;
import io.parley.engine.catalog.Reconciliation;
import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.script.Control;
import io.parley.engine.script.Ddl;
import io.parley.engine.script.Finding;
import io.parley.engine.script.KeyStep;
import io.parley.engine.script.Script;
import io.parley.engine.script.ScriptException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What applying scripts would make of the stored definitions. */
public record Plan(Catalog result, List<Changes.Change> changes, List<Finding> findings, List<KeyStep> keySteps) {
    /**
     * Works it out, with no database.
     *
     * @param changed those of the scripts whose objects are to be taken; the others only help to define these
     * @throws ScriptException if a script is wrong, or the definitions would be
     */
    public static Plan of(Catalog stored, List<Script> scripts, List<Script> changed, Instant now) {
        List<Finding> findings = new ArrayList<>();
        changed.forEach(script -> findings.addAll(Inventory.findings(script)));
        ScriptException.throwIfAny(Inventory.sorted(findings));
        Set<ObjectKey> wanted = changed.stream()
                .flatMap(script -> Inventory.mentioned(script).stream())
                .collect(Collectors.toSet());
        boolean withBroker = Inventory.has(changed, Ddl.SetBroker.class);
        Draft start = Draft.of(stored);
        Function<DeclaredDdl, Outcome> walk = declared -> {
            List<KeyStep> steps = new ArrayList<>();
            List<Finding> found = new Declarer(declared, Declarer.Guards.EVALUATE, now, steps).walk(scripts);
            return new Outcome(new Reconciliation(start, declared, wanted::contains, withBroker), found, steps);
        };
        Outcome outcome = walk.apply(new DeclaredDdl(start));
        if (Inventory.has(scripts, Control.If.class)) {
            // A guard sees what an earlier run created. If that is just what the scripts give, the job is done.
            Outcome fresh = walk.apply(DeclaredDdl.without(
                    start,
                    scripts.stream()
                            .flatMap(script -> Inventory.created(script).stream())
                            .toList()));
            if (fresh.reconciled.changesNothing() && fresh.findings.stream().noneMatch(Finding::isError)) {
                outcome = fresh;
            }
            findings.addAll(outcome.reconciled.differencesFrom(fresh.reconciled));
        }
        findings.addAll(outcome.findings);
        findings.addAll(outcome.reconciled.findings(true));
        List<Finding> sorted = Inventory.sorted(findings);
        ScriptException.throwIfAny(sorted);
        Catalog result = outcome.reconciled.catalog();
        return new Plan(
                result,
                Changes.between(stored, result),
                sorted,
                outcome.keySteps.stream()
                        .filter(step -> wanted.contains(ObjectKind.CERTIFICATE.key(step.certificate())))
                        .toList());
    }

    /** The definitions that every broker starts with. */
    static Catalog newBroker() {
        return BuiltIns.addTo(Catalog.empty(new BrokerIdentity(new UUID(0, 0), true, false)))
                .storedAs(0);
    }

    private record Outcome(Reconciliation reconciled, List<Finding> findings, List<KeyStep> keySteps) {}
}
