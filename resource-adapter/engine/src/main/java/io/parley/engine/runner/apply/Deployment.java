package io.parley.engine.runner.apply;

import io.parley.engine.catalog.ChangedOptions;
import io.parley.engine.catalog.DeployedOptions;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.ScriptContents;
import io.parley.engine.store.catalog.DeployedScripts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One deployment of an application's scripts. Hold the lock on the definitions while it is in use. */
public final class Deployment {
    private final DeployedScripts deployed;
    private final String application;
    private final List<Script> scripts;
    private final Map<String, String> checksums = new HashMap<>();
    private final Map<String, String> lastChecksums;
    private final Set<String> unrecorded;

    public Deployment(DeployedScripts deployed, String application, List<Script> scripts) {
        this.deployed = deployed;
        this.application = application;
        this.scripts = scripts;
        this.lastChecksums = deployed.checksums(application);
        this.unrecorded = deployed.withoutOptions();
        scripts.forEach(script -> checksums.merge(script.source().name(), script.checksum(), (one, other) -> ""));
    }

    /** Whether the scripts are those of last time, and could all be read. */
    public boolean isUnchanged() {
        return checksums.equals(lastChecksums) && changed().isEmpty();
    }

    /** Whether the last deployment kept no record of its options. */
    public boolean lacksRecord() {
        return unrecorded.contains(application);
    }

    public List<Script> changed() {
        return scripts.stream()
                .filter(script -> script.checksum().isEmpty()
                        || !script.checksum()
                                .equals(lastChecksums.get(script.source().name())))
                .toList();
    }

    public ChangedOptions scope() {
        var last = new DeployedOptions();
        List<DeployedOptions> others = new ArrayList<>();
        for (DeployedScripts.Options row : deployed.options()) {
            if (row.application().equals(application)) {
                last = DeployedOptions.parse(row.digests());
            } else {
                others.add(DeployedOptions.parse(row.digests()));
            }
        }
        ChangedOptions.Unrecorded who = lacksRecord()
                ? ChangedOptions.Unrecorded.THIS_APPLICATION
                : unrecorded.isEmpty()
                        ? ChangedOptions.Unrecorded.NOBODY
                        : ChangedOptions.Unrecorded.ANOTHER_APPLICATION;
        return new ChangedOptions(last, others, who, ScriptContents.mentioned(changed()));
    }

    public void record(ChangedOptions scope, ApplyPlan plan) {
        deployed.record(application, checksums);
        deployed.recordOptions(
                application,
                scope.record(plan.declared(), ScriptContents.mentioned(scripts)).text());
    }
}
