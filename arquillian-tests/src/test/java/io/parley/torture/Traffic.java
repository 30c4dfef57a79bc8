package io.parley.torture;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Keeps asking each server to send, in bulk and singly, and to receive. A request that fails is noted and not repeated. */
final class Traffic implements AutoCloseable {
    private static final int SINGLE_SENDERS = 2;
    private static final long PAUSE_MILLIS = 200;
    private static final long EPOCH_SECONDS = 10;

    private final Instant start = Instant.now();
    private final double rate;
    private final LongAdder expected = new LongAdder();
    private final Map<String, String> failures = new ConcurrentHashMap<>();
    private final List<CompletableFuture<?>> senders = new ArrayList<>();
    private final List<CompletableFuture<?>> receivers = new ArrayList<>();
    private volatile boolean sending = true;
    private volatile boolean receiving = true;
    private volatile boolean heldBack;

    /** Bulk sends make up what single ones lack of the rate, which is in messages a second. */
    Traffic(Rig rig, long seed, double rate) {
        this.rate = rate;
        var seeds = new SplittableRandom(seed);
        for (Node node : rig.nodes()) {
            for (int sender = 0; sender <= SINGLE_SENDERS; sender++) {
                SplittableRandom random = seeds.split();
                boolean bulk = sender == 0;
                senders.add(Background.start(() -> send(node, random, bulk)));
            }
            receivers.add(Background.start(() -> {
                while (receiving) {
                    attempt(node, "pull");
                }
            }));
        }
    }

    /** Stops the bulk sends, or lets them go on. */
    void holdBack(boolean held) {
        heldBack = held;
    }

    void stopSending() {
        sending = false;
        senders.forEach(CompletableFuture::join);
    }

    /** A stack trace for each kind of failure that a request met. */
    Collection<String> failures() {
        return new TreeMap<>(failures).values();
    }

    private void send(Node node, SplittableRandom random, boolean bulk) throws InterruptedException {
        while (sending) {
            Duration elapsed = Duration.between(start, Instant.now());
            if (!bulk || (!heldBack && expected.sum() < rate * elapsed.toMillis() / 1000)) {
                expected.add(attempt(node, "send", random.nextLong(), bulk, elapsed.toSeconds() / EPOCH_SECONDS));
            }
            Thread.sleep(bulk ? PAUSE_MILLIS / 10 : PAUSE_MILLIS);
        }
    }

    private long attempt(Node node, Object... step) throws InterruptedException {
        try {
            return Long.parseLong(node.call(step));
        } catch (IOException e) {
            String trace = e.toString();
            failures.putIfAbsent(
                    trace.lines().findFirst().orElse("").replaceAll("[-:0-9a-f]*[0-9][-:0-9a-f]*", ""),
                    node + ": " + trace);
            Thread.sleep(PAUSE_MILLIS);
            return 0;
        }
    }

    @Override
    public void close() {
        receiving = false;
        stopSending();
        receivers.forEach(CompletableFuture::join);
    }
}
