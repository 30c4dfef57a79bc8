package io.parley.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** Counts the statements that reach the datasource, with its spy on: when all is idle, and for each message. */
record StatementCounts(BenchServer rig, BenchPlan plan, Results results) {
    private static final int IDLE_QUEUES = 100;
    private static final int IDLE_SECONDS = 10;
    private static final int MESSAGES = Rounds.LANES;
    private static final int SETTLE_MILLIS = 2000;

    void run() throws Exception {
        if (!plan.wants("statements")) {
            return;
        }
        System.out.println(rig.database() + ": statements");
        // The first message begins a dialog, and the second finds its other side.
        rig.call("fill", "plain", 0, Rounds.LANES, 1);
        rig.call("fill", "plain", 0, Rounds.LANES, 1);
        rig.drain("parley", "plain", 1, 2 * Rounds.LANES);
        perMessage("per send", 1, () -> rig.call("send", "parley", "plain", 1, MESSAGES, 1, Rounds.LANES));
        perMessage("per drain", 1, () -> rig.drain("parley", "plain", 1, MESSAGES));
        perMessage(
                "per dialog",
                3,
                () -> rig.whileReading(
                        "parley", List.of("request", "reply"), 1, () -> rig.call("dialog", "parley", 1, MESSAGES)));

        rig.management()
                .deploy(
                        "idle.war",
                        BenchArchive.idle(IDLE_QUEUES).as(ZipExporter.class).exportAsInputStream());
        Thread.sleep(SETTLE_MILLIS);
        rig.call("statements");
        Thread.sleep(TimeUnit.SECONDS.toMillis(IDLE_SECONDS));
        add("per idle second", rig.call("statements")[0] / IDLE_SECONDS);
        rig.management().undeploy("idle.war");
        rig.restartWithSpy(false);
    }

    /** The application's own inserts are left out. */
    private void perMessage(String unit, int inserts, Runnable work) {
        rig.call("statements");
        work.run();
        add(unit, rig.call("statements")[0] / MESSAGES - inserts);
    }

    private void add(String unit, double value) {
        results.add(new Results.Key("statements", rig.database(), 1, "parley", unit), value);
    }
}
