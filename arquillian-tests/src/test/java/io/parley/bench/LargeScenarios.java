package io.parley.bench;

import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The scenarios that drain beside something large. The rows that each leaves behind are still there for the next. */
final class LargeScenarios {
    private static final String HOT_QUEUE = "hot";
    private static final String HELD_QUEUE = "held";
    private static final String QUEUE = "plain";
    private static final int PER_GROUP = 100;
    private static final int SAMPLE = 12 * Rounds.LANES;
    private static final int FIRST_FREE_LANE = 1000;

    private final BenchServer rig;
    private final BenchPlan plan;
    private final Results results;

    LargeScenarios(BenchServer rig, BenchPlan plan, Results results) {
        this.rig = rig;
        this.plan = plan;
        this.results = results;
    }

    void run() throws Exception {
        if (plan.wants("churn")) {
            churn();
        }
        if (plan.wants("scheduled")) {
            rig.call("schedule", QUEUE, plan.scaled(1_000_000));
            settle();
            measure("scheduled", QUEUE, true);
        }
        if (plan.wants("held-snapshot") && rig.kind() == DatabaseKind.POSTGRESQL) {
            heldSnapshot();
        }
        if (plan.wants("idle-dialogs")) {
            inTwoSteps("heap-dialogs", plan.scaled(200_000), (done, more) -> rig.call("open", QUEUE, more));
            settle();
            measure("idle-dialogs", QUEUE, true);
        }
        if (plan.wants("hot-group")) {
            rig.call("fill", HOT_QUEUE, FIRST_FREE_LANE, 1, plan.scaled(200_000));
            settle();
            rig.call("lock", HOT_QUEUE);
            measure("hot-group", HOT_QUEUE, true);
            rig.call("lift");
        }
        if (plan.wants("held-heads")) {
            rig.call("fill", HELD_QUEUE, FIRST_FREE_LANE, plan.scaled(50_000), 2);
            rig.call("park", HELD_QUEUE, plan.scaled(50_000));
            settle();
            measure("held-heads", HELD_QUEUE, true);
        }
        if (plan.wants("backlog")) {
            inTwoSteps(
                    "heap-backlog",
                    plan.scaled(1_000_000),
                    (done, more) ->
                            rig.call("fill", QUEUE, FIRST_FREE_LANE + done / PER_GROUP, more / PER_GROUP, PER_GROUP));
            settle();
            measure("backlog", QUEUE, false);
        }
    }

    private void churn() throws IOException {
        System.out.println(rig.database() + ": churn");
        int each = plan.scaled(1_000_000) / Rounds.LANES + 1;
        rig.drain("parley", "batch", 8, each * Rounds.LANES, () -> rig.call("fill", "batch", 0, Rounds.LANES, each));
        Optional<TestDatabase> shared = rig.shared();
        long bytes;
        if (shared.isPresent()) {
            bytes = shared.get()
                    .number(
                            rig.kind().isMysql()
                                    ? "SELECT SUM(data_length + index_length + data_free) FROM information_schema.tables WHERE table_schema = DATABASE()"
                                    : "SELECT pg_database_size(current_database())");
        } else {
            try (Stream<Path> files = Files.list(rig.derbyFolder().resolve("seg0"))) {
                bytes = files.mapToLong(file -> file.toFile().length()).sum();
            }
        }
        add("churn", "MB", bytes / 1e6);
    }

    private void heldSnapshot() {
        settle();
        rig.call("snapshot");
        int each = plan.scaled(200_000) / Rounds.LANES + 1;
        rig.call("fill", QUEUE, 0, Rounds.LANES, each);
        rig.drain("parley", QUEUE, 8, each * Rounds.LANES);
        measure("held-snapshot", QUEUE, true);
        rig.call("lift");
    }

    /** Has the database clear up after a large write now, and not in the middle of a measurement. */
    private void settle() {
        List<String> statements = switch (rig.kind()) {
            case POSTGRESQL -> List.of("VACUUM ANALYZE", "CHECKPOINT");
            case MARIADB -> List.of("SET GLOBAL innodb_max_purge_lag_wait = 0");
            default -> List.of();
        };
        rig.shared().ifPresent(database -> statements.forEach(database::execute));
    }

    /** Builds something up to a tenth and then to all of its size, and reads the heap at both. */
    private void inTwoSteps(String scenario, int size, BiConsumer<Integer, Integer> build) {
        build.accept(0, size / 10);
        add(scenario, "MB at " + size / 10, rig.call("heap")[0]);
        build.accept(size / 10, size - size / 10);
        add(scenario, "MB at " + size, rig.call("heap")[0]);
    }

    /** The floor is measured in turn, to show whether the machine is as fast as it was for {@code drain}. */
    private void measure(String scenario, String queue, boolean fill) {
        System.out.println(rig.database() + ": " + scenario);
        // The database plans its statements anew for the larger tables, so the first drain does not count.
        drain(queue, 1, fill);
        for (int round = 0; round < plan.rounds(); round++) {
            for (int threads : BenchArchive.THREADS) {
                results.add(
                        new Results.Key(scenario, rig.database(), threads, "parley", Results.RATE),
                        drain(queue, threads, fill));
                results.add(
                        new Results.Key(scenario, rig.database(), threads, "floor", Results.RATE),
                        rig.call("floor", threads, SAMPLE)[0]);
            }
        }
    }

    private double drain(String queue, int threads, boolean fill) {
        if (fill) {
            rig.call("fill", queue, 0, Rounds.LANES, SAMPLE / Rounds.LANES);
        }
        return rig.drain("parley", queue, threads, SAMPLE);
    }

    private void add(String scenario, String unit, double value) {
        results.add(new Results.Key(scenario, rig.database(), 8, "parley", unit), value);
    }
}
