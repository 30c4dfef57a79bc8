package io.parley.engine.testing;

import io.parley.engine.host.Workers;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Workers on a thread pool. Closing fails if a task is still running, or if one ended by throwing. */
public final class PooledWorkers implements Workers, AutoCloseable {
    private final ExecutorService pool = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "worker");
        thread.setDaemon(true);
        return thread;
    });
    private final Queue<String> running = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unfinished = new AtomicInteger();
    private final Queue<Throwable> escaped = new ConcurrentLinkedQueue<>();

    @Override
    public void run(String name, Runnable task) {
        unfinished.incrementAndGet();
        runLong(name, () -> {
            try {
                task.run();
            } finally {
                unfinished.decrementAndGet();
            }
        });
    }

    @Override
    public void runLong(String name, Runnable task) {
        pool.execute(() -> {
            Thread.currentThread().setName(name);
            running.add(name);
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                escaped.add(e);
            } finally {
                running.remove(name);
            }
        });
    }

    /** Whether every short task has finished, and so has every one that those started. */
    public boolean isIdle() {
        return unfinished.get() == 0;
    }

    /** How many short tasks have yet to finish. */
    public int busy() {
        return unfinished.get();
    }

    /** The names of the tasks that have a thread now. */
    public List<String> running() {
        return List.copyOf(running);
    }

    @Override
    public void close() {
        pool.shutdown();
        try {
            if (!pool.awaitTermination(30, TimeUnit.SECONDS)) {
                List<String> left = running();
                pool.shutdownNow();
                throw new AssertionError("These tasks outlived their engine: " + left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!escaped.isEmpty()) {
            throw new AssertionError("A background task ended by throwing", escaped.peek());
        }
    }
}
