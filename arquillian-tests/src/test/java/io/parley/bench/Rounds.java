package io.parley.bench;

import io.parley.engine.testing.DatabaseKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** The scenarios that leave the broker as they found it, so that their rounds can be interleaved. */
final class Rounds {
    /** How many dialogs carry the messages of {@code send} and {@code drain}. */
    static final int LANES = 256;

    private static final int BATCH = 100;
    private static final int MAX_GROUPS = 4000;
    private static final int LATENCY_SAMPLES = 200;
    private static final int STEP = 200;
    private static final int WARM_UP_FACTOR = 2;
    private static final List<String> SUBJECTS = List.of("parley", "artemis");

    private final BenchServer rig;
    private final BenchPlan plan;
    private final Map<String, Double> lastRates = new HashMap<>();
    private Results results;
    private SpringDrain spring;
    private int threads;
    private double seconds;

    Rounds(BenchServer rig, BenchPlan plan) {
        this.rig = rig;
        this.plan = plan;
    }

    void run(Results kept) {
        try (SpringDrain started =
                plan.wants("drain") && rig.kind() == DatabaseKind.POSTGRESQL ? new SpringDrain(rig.kind()) : null) {
            spring = started;
            runRounds(kept);
        }
    }

    private void runRounds(Results kept) {
        // One thread leaves a core to the compiler, which eight would starve.
        results = new Results();
        threads = 1;
        seconds = WARM_UP_FACTOR * plan.seconds();
        for (int round = 0; round < plan.warmUps(); round++) {
            System.out.println(rig.database() + ": warming up");
            rates();
            fixedSizes();
        }
        // A dialog runs through far more code than a message does, and takes longer to warm.
        for (int round = 0; round < plan.warmUps() && plan.wants("dialog"); round++) {
            SUBJECTS.forEach(this::dialog);
        }
        seconds = plan.seconds();
        // The first of these rounds only finds the sizes.
        for (int round = 0; round <= plan.rounds(); round++) {
            results = round == 0 ? new Results() : kept;
            System.out.println(rig.database() + (round == 0 ? ": warming up" : ": round " + round));
            for (int count : BenchArchive.THREADS) {
                threads = count;
                rates();
                fixedSizes();
                if (plan.wants("latency")) {
                    SUBJECTS.forEach(this::latency);
                }
            }
        }
    }

    private void rates() {
        if (plan.wants("send", "drain")) {
            sendAndDrain("artemis", "plain", 1, "");
        }
        if (!plan.isOnly("dialog", "latency")) {
            double floor = sized("floor", count -> rig.call("floor", threads, count)[0]);
            add("send", "floor", floor);
            add("drain", "floor", floor);
            sendAndDrain("parley", "plain", 1, "");
        }
        if (plan.wants("send", "drain")) {
            sized("table", this::bareTable);
        }
        if (spring != null) {
            add("drain", SpringDrain.SUBJECT, sized(SpringDrain.SUBJECT, count -> spring.drain(threads, count)));
        }
        if (plan.wants("drain") && rig.shared().isPresent()) {
            add("drain", "db-scheduler", sized("jobs", count -> rig.call("jobs", threads, count)[0]));
        }
        if (plan.wants("send-batch", "drain-batch")) {
            sendAndDrain("parley", "batch", BATCH, "-batch");
        }
        if (plan.wants("leased")) {
            add("leased", "parley", sized("leased", this::leased));
        }
        if (plan.wants("dialog")) {
            SUBJECTS.forEach(this::dialog);
        }
    }

    private void fixedSizes() {
        if (plan.wants("drain-grouped")) {
            rig.call("fill", "grouped", 0, MAX_GROUPS, 1);
            add("drain-grouped", "parley", rig.drain("parley", "grouped", threads, MAX_GROUPS));
            rig.call("table-send", threads, MAX_GROUPS);
            add("drain-grouped", "table", rig.call("table-drain", threads, MAX_GROUPS, BenchArchive.GROUPED)[0]);
        }
        if (plan.wants("keyless")) {
            rig.call("keyless", "keyless", MAX_GROUPS);
            add("keyless", "parley", rig.drain("parley", "keyless", threads, MAX_GROUPS));
        }
    }

    private void sendAndDrain(String subject, String queue, int batch, String suffix) {
        sized(subject + queue, count -> {
            int messages = Math.max(count, 2 * threads * batch);
            add("send" + suffix, subject, rig.call("send", subject, queue, threads, messages, batch, LANES)[0]);
            double rate = rig.drain(subject, queue, threads, messages);
            add("drain" + suffix, subject, rate);
            return rate;
        });
    }

    private double bareTable(int count) {
        add("send", "table", rig.call("table-send", threads, count)[0]);
        add("send", "counted-table", rig.call("counted-send", threads, count, LANES)[0]);
        double rate = rig.call("table-drain", threads, count, 1)[0];
        add("drain", "table", rate);
        return rate;
    }

    private double leased(int count) {
        int each = count / LANES + 1;
        rig.call("fill", "leased", 0, LANES, each);
        return rig.drain("parley", "leased", threads, each * LANES);
    }

    private void dialog(String subject) {
        double rate = rig.whileReading(
                subject,
                List.of("request", "reply"),
                threads,
                () -> sized("dialog" + subject, count -> rig.call("dialog", subject, threads, count)[0]));
        results.add(new Results.Key("dialog", rig.database(), threads, subject, "dialogs/s"), rate);
    }

    private void latency(String subject) {
        double[] micros = rig.whileReading(
                subject, List.of("plain"), threads, () -> rig.call("latency", subject, "plain", LATENCY_SAMPLES));
        results.add(new Results.Key("latency", rig.database(), threads, subject, "us p50"), micros[0]);
        results.add(new Results.Key("latency", rig.database(), threads, subject, "us p99"), micros[1]);
    }

    /** Measures with as many messages as took the planned time in the round before. */
    private double sized(String what, IntFunction<Double> measure) {
        double expected = lastRates.getOrDefault(what + threads, lastRates.getOrDefault(what + 1, 0.0)) * seconds;
        double rate = measure.apply((int) (expected / STEP + 1) * STEP);
        lastRates.put(what + threads, rate);
        return rate;
    }

    private void add(String scenario, String subject, double rate) {
        results.add(new Results.Key(scenario, rig.database(), threads, subject, Results.RATE), rate);
    }
}
