package io.parley.bench;

import io.parley.demo.server.Ports;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The scenario {@code remote}. The brokers are connected only while it runs. */
record RemoteRounds(BenchServer rig, BenchPlan plan) {
    static final String SCENARIO = "remote";

    /** It takes a while until all stages are at work, so a measurement is longer than the others. */
    private static final int LENGTH_FACTOR = 2;

    private static final int BATCH = 100;
    private static final int FIRST_GUESS = 1000;

    void run(Results results) {
        if (!plan.wants(SCENARIO)) {
            return;
        }
        System.out.println(rig.database() + ": " + SCENARIO);
        rig.call(SCENARIO, "connect", Ports.free(), Ports.free());
        measure(BenchArchive.THREADS.get(0), Rounds.LANES, 1);
        Map<Integer, Double> lastRates = new HashMap<>();
        for (int round = -plan.warmUps() / 2; round < plan.rounds(); round++) {
            for (int threads : BenchArchive.THREADS) {
                double messages =
                        lastRates.getOrDefault(threads, (double) FIRST_GUESS) * plan.seconds() * LENGTH_FACTOR;
                double rate = measure(threads, (int) (messages / BATCH) + threads, BATCH);
                lastRates.put(threads, rate);
                if (round >= 0) {
                    results.add(new Results.Key(SCENARIO, rig.database(), threads, "parley", Results.RATE), rate);
                }
            }
        }
        rig.call(SCENARIO, "disconnect");
    }

    private double measure(int threads, int transactions, int batch) {
        return rig.whileReading(
                "parley",
                List.of(SCENARIO),
                threads,
                () -> rig.call(SCENARIO, "send", threads, transactions, batch, Rounds.LANES)[0]);
    }
}
