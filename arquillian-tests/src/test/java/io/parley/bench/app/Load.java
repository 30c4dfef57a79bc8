package io.parley.bench.app;

import io.parley.it.app.ServerTransactions;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Drives a subject from several threads. */
final class Load {
    private static final int LATENCY_PAUSE_MILLIS = 4;

    /** The work of one of a run's numbered transactions. */
    interface Turn {
        void take(int number) throws Exception;
    }

    private Load() {}

    /** Runs transactions, thread t taking the numbers t, t + threads and so on. Returns how many per second. */
    static double run(int threads, int transactions, Turn turn) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            long start = System.nanoTime();
            List<Future<Boolean>> running = IntStream.range(0, threads)
                    .mapToObj(thread -> pool.submit(() -> {
                        for (int next = thread; next < transactions; next += threads) {
                            int number = next;
                            ServerTransactions.inTransaction(() -> turn.take(number));
                        }
                        return true;
                    }))
                    .toList();
            for (Future<Boolean> thread : running) {
                thread.get();
            }
            return transactions * 1e9 / (System.nanoTime() - start);
        } finally {
            pool.shutdownNow();
        }
    }

    /** Microseconds from the call of commit to the start of the handler, one message at a time. */
    static Histogram latency(Subject subject, String queue, int samples) throws Exception {
        var micros = new Histogram(3);
        Meter meter = Meter.expect(samples);
        for (int i = 0; i < samples; i++) {
            long committing = ServerTransactions.inTransaction(() -> {
                subject.rows().insert(1);
                subject.send(queue, 0, 1);
                return System.nanoTime();
            });
            micros.recordValue(TimeUnit.NANOSECONDS.toMicros(meter.awaitArrival() - committing));
            Thread.sleep(LATENCY_PAUSE_MILLIS);
        }
        ApplicationTable.LOCAL.checkAndClear(2L * samples);
        return micros;
    }
}
