package io.parley.engine.transport;

import io.parley.engine.host.Workers;
import io.parley.engine.model.FailureLog;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** Work that runs on one of the host's threads when asked for, never twice at once, and again if asked meanwhile. */
final class SerialTask {
    private static final long CLOSING_NANOS = Duration.ofSeconds(30).toNanos();

    private final String name;
    private final Workers workers;
    private final Runnable work;
    private final FailureLog failureLog;
    private boolean wanted;
    private boolean running;
    private boolean closed;

    SerialTask(String name, Workers workers, Runnable work) {
        this.name = name;
        this.workers = workers;
        this.work = work;
        this.failureLog = new FailureLog(name);
    }

    void request() {
        synchronized (this) {
            wanted = true;
            if (running || closed) {
                return;
            }
            running = true;
        }
        try {
            workers.run("parley-" + name.replace(' ', '-'), this::run);
        } catch (RejectedExecutionException e) {
            failureLog.failed(e);
            stop();
        }
    }

    /** Allows no other run. */
    synchronized void beginClosing() {
        closed = true;
    }

    /** Waits for a run that is under way, and allows no other. */
    synchronized void close() {
        closed = true;
        long deadline = System.nanoTime() + CLOSING_NANOS;
        try {
            while (running && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        while (goOn()) {
            try {
                work.run();
                failureLog.succeeded();
            } catch (RuntimeException | Error e) {
                failureLog.failed(e);
            }
        }
    }

    private synchronized boolean goOn() {
        if (!wanted || closed) {
            stop();
            return false;
        }
        wanted = false;
        return true;
    }

    private synchronized void stop() {
        running = false;
        notifyAll();
    }
}
