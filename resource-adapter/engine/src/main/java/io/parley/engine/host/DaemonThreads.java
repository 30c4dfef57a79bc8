package io.parley.engine.host;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Threads for a host that has none to give. A program that wants its service programs to run must stay alive itself. */
public final class DaemonThreads implements Workers, AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final ExecutorService pool = Executors.newCachedThreadPool(task -> {
        // Any of the application's threads may be the one that starts it, and must pass on no identity of its own.
        var thread = new Thread(null, task, "parley", 0, false);
        thread.setContextClassLoader(loader);
        thread.setDaemon(true);
        return thread;
    });
    private final Phaser shortTasks = new Phaser(1);

    @Override
    public void run(String name, Runnable task) {
        shortTasks.register();
        try {
            runLong(name, () -> {
                try {
                    task.run();
                } finally {
                    shortTasks.arriveAndDeregister();
                }
            });
        } catch (RejectedExecutionException e) {
            shortTasks.arriveAndDeregister();
            throw e;
        }
    }

    @Override
    public void runLong(String name, Runnable task) {
        pool.execute(() -> {
            Thread.currentThread().setName(name);
            task.run();
        });
    }

    /** Gives the short tasks time to end, such as the one that counts a rollback. Returns whether they did. Call it once. */
    public boolean awaitShortTasks() {
        try {
            shortTasks.awaitAdvanceInterruptibly(shortTasks.arrive(), PATIENCE.toSeconds(), TimeUnit.SECONDS);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (TimeoutException e) {
            return false;
        }
    }

    /** Waits for the tasks, which end when their engine is closed. */
    @Override
    public void close() {
        pool.shutdown();
        try {
            pool.awaitTermination(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
