package io.parley.bench;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.bench.app.Subject;
import io.parley.engine.testing.TestDatabase;
import io.parley.it.harness.Apps;
import io.parley.standalone.StandaloneBroker;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** How soon a send through one engine wakes an idle reader of another. Both run in this JVM. */
final class OtherServer {
    static final String SCENARIO = "other-server";

    private static final String QUEUE = "shared";
    private static final int WARM_UPS = 20;
    private static final int SAMPLES = 100;
    // Sends must not fall into step with a server that polls.
    private static final int MAX_PAUSE_MILLIS = 250;

    private OtherServer() {}

    static void run(BenchPlan plan, Results results) throws InterruptedException {
        for (String database : plan.databases()) {
            if (plan.wants(SCENARIO) && BenchPlan.DATABASES.get(database).isShared()) {
                System.out.println(database + ": " + SCENARIO);
                long[] micros = delays(database);
                Arrays.sort(micros);
                results.add(new Results.Key(SCENARIO, database, 1, "parley", "us p50"), micros[SAMPLES / 2]);
                results.add(new Results.Key(SCENARIO, database, 1, "parley", "us longest"), micros[SAMPLES - 1]);
            }
        }
    }

    private static long[] delays(String name) throws InterruptedException {
        try (TestDatabase database = BenchPlan.DATABASES.get(name).newDatabase();
                var sending = StandaloneBroker.builder(database.url()).start();
                var reading = StandaloneBroker.builder(database.url()).start();
                BrokerConnection connection = sending.createConnection()) {
            connection.admin().apply(Apps.service(QUEUE));
            Dialog dialog = connection.newDialog(QUEUE, QUEUE).begin();
            var arrivals = new Arrivals(new LinkedBlockingQueue<>());
            reading.activate(QUEUE, arrivals, 1);
            long[] micros = new long[WARM_UPS + SAMPLES];
            for (int i = 0; i < micros.length; i++) {
                Thread.sleep(ThreadLocalRandom.current().nextInt(MAX_PAUSE_MILLIS));
                long start = System.nanoTime();
                dialog.send(Message.of(MessageTypes.DEFAULT, Body.bytes(Subject.BODY)));
                micros[i] = TimeUnit.NANOSECONDS.toMicros(arrivals.next() - start);
            }
            return Arrays.copyOfRange(micros, WARM_UPS, micros.length);
        }
    }

    /** Notes when each message reaches its handler. */
    public record Arrivals(BlockingQueue<Long> times) implements ServiceProgram {
        @OnMessage
        public void on(byte[] body) {
            times.add(System.nanoTime());
        }

        long next() throws InterruptedException {
            return Objects.requireNonNull(times.poll(1, TimeUnit.MINUTES), "No message came within a minute");
        }
    }
}
