package io.parley.engine.activation;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/** What all of a server's readers share after an unclean end: which messages are old enough, and whose turn it is. */
final class CrashRecovery {
    /** So that a suspect whose handler hangs holds up no other for good. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);

    private static final long LOOK_MILLIS = 100;

    private final Lock turn = new ReentrantLock(true);
    private volatile long firstInnocentArrival;

    /** A server may have died with any message that arrived before this. */
    void suspectBefore(long arrival) {
        firstInnocentArrival = arrival;
    }

    boolean wasWaiting(long arrival) {
        return arrival < firstInnocentArrival;
    }

    /** Runs a suspect's delivery while no other suspect's runs, so that a crash is charged to one message alone. */
    void inTurn(BooleanSupplier stopped, Runnable delivery) {
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        boolean locked = false;
        try {
            while (!locked && !stopped.getAsBoolean() && deadline - System.nanoTime() > 0) {
                locked = turn.tryLock(LOOK_MILLIS, TimeUnit.MILLISECONDS);
            }
            if (!stopped.getAsBoolean()) {
                delivery.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (locked) {
                turn.unlock();
            }
        }
    }
}
