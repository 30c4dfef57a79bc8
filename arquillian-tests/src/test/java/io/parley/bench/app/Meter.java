package io.parley.bench.app;

import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Counts what the handlers do, and times a given number of messages from the first handler call on. */
public final class Meter {
    private static volatile Meter current = new Meter(0);

    private final CountDownLatch done = new CountDownLatch(1);
    private final BlockingQueue<Long> arrivals = new LinkedBlockingQueue<>(1);
    private final long target;
    private long handled;
    private long handledAtStart;
    private long handledAtEnd;
    private long start;
    private long end;

    private Meter(long target) {
        this.target = target;
    }

    public static Meter expect(long messages) {
        current = new Meter(messages);
        return current;
    }

    public static Meter current() {
        return current;
    }

    /** A handler's whole work: one row for each message. */
    static void handle(ApplicationTable rows, int messages) {
        current.count(messages);
        rows.insert(messages);
    }

    public synchronized void count(int messages) {
        long now = System.nanoTime();
        arrivals.offer(now);
        handled += messages;
        if (handledAtStart == 0) {
            handledAtStart = handled;
            start = now;
        }
        if (handled >= target && done.getCount() > 0) {
            handledAtEnd = handled;
            end = now;
            done.countDown();
        }
    }

    /** Waits for the messages, and returns their number per second. */
    public double awaitRate() throws InterruptedException {
        if (!done.await(10, TimeUnit.MINUTES)) {
            throw new IllegalStateException("Only " + handled() + " of " + target + " messages were handled");
        }
        return (handledAtEnd - handledAtStart) * 1e9 / (end - start);
    }

    /** When the next handler call began. */
    long awaitArrival() throws InterruptedException {
        return Objects.requireNonNull(arrivals.poll(1, TimeUnit.MINUTES), "the message did not arrive");
    }

    synchronized long handled() {
        return handled;
    }
}
