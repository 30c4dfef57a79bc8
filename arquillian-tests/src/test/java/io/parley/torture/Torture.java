package io.parley.torture;

import io.parley.engine.testing.DatabaseKind;
import io.parley.torture.check.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the plan of the system properties, writes the result as JSON to the file that it is given, and fails unless it is clean. */
public final class Torture {
    private static final int FINDINGS_SHOWN = 20;

    private Torture() {}

    public static void main(String[] arguments) throws Exception {
        Plan plan = Plan.fromProperties();
        Path result = Path.of(arguments[0]);
        Files.deleteIfExists(result);
        onRig(plan, rig -> run(rig, plan, result));
    }

    /** If the work fails, the logs and databases are kept. */
    static void onRig(Plan plan, Background.Action<Rig> work) throws Exception {
        ProgressLog.say("%s", plan);
        try (var rig = new Rig(plan.database(), plan.cluster())) {
            try {
                rig.start();
                ProgressLog.say("Started %s", rig.nodes());
                if (!plan.defects().isEmpty()) {
                    rig.plant(plan.defects());
                }
                work.apply(rig);
            } catch (Exception | AssertionError e) {
                rig.keep();
                throw e;
            }
        }
    }

    static void run(Rig rig, Plan plan, Path result) throws Exception {
        Path details = result.resolveSibling("torture-findings.txt");
        Files.deleteIfExists(details);
        try (var run = new Run(rig, plan)) {
            try {
                run.torment();
                run.drainMessages();
                run.drainDialogs();
            } finally {
                Files.write(
                        result.resolveSibling("torture-failed-requests.txt"),
                        run.traffic().failures());
            }
            Verdict verdict = run.check();
            int faults = run.tormentor().count();
            if (verdict.isClean() && plan.database() == DatabaseKind.POSTGRESQL) {
                verdict = verdict.plus(Failover.inflict(rig));
                faults++;
            }
            Files.writeString(result, verdict.toJson(faults) + "\n");
            if (!verdict.isClean()) {
                Files.write(
                        details,
                        verdict.findings().stream().map(Object::toString).toList());
                verdict.findings().stream().limit(FINDINGS_SHOWN).forEach(finding -> ProgressLog.say("%s", finding));
                throw new AssertionError(
                        "With seed " + plan.seed() + ": " + verdict.toJson(faults) + "; see " + details);
            }
            if (verdict.messages() < Math.max(1, plan.messages())
                    || verdict.rolledBack() == 0
                    || faults < plan.faults()
                    || run.tormentor().done().size() < Fault.values().length) {
                throw new AssertionError("Nothing went wrong, but torture.limit was reached before the plan was met: "
                        + verdict.messages() + " messages, and the faults "
                        + run.tormentor().done());
            }
        }
    }
}
