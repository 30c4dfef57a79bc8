package io.parley.testing;

import io.parley.engine.host.Workers;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;

/** The engine's short tasks. During a delivery they take turns on the test's thread, so that it is repeatable. */
final class TestWorkers {
    private final ConcurrentLinkedQueue<Runnable> held = new ConcurrentLinkedQueue<>();
    private final Phaser others = new Phaser(1);
    private volatile boolean holding;

    /** Workers that use these threads between deliveries. */
    Workers over(Workers threads) {
        return new Workers() {
            @Override
            public void run(String name, Runnable task) {
                if (holding) {
                    held.add(task);
                    return;
                }
                others.register();
                threads.run(name, () -> {
                    try {
                        task.run();
                    } finally {
                        others.arriveAndDeregister();
                    }
                });
            }

            @Override
            public void runLong(String name, Runnable task) {
                threads.runLong(name, task);
            }
        };
    }

    void hold() {
        holding = true;
    }

    /** Runs the held tasks, and those that they start. */
    void runHeld() {
        for (Runnable task = held.poll(); task != null; task = held.poll()) {
            task.run();
        }
    }

    void release() {
        try {
            runHeld();
        } finally {
            holding = false;
        }
    }

    /** Waits for what runs on other threads, such as the counting of a RECEIVE that was rolled back. */
    void awaitOthers() {
        others.arriveAndAwaitAdvance();
    }
}
