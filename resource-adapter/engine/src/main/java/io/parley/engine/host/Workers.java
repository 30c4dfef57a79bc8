package io.parley.engine.host;

/** The host's threads. The engine starts none of its own. */
public interface Workers {
    /**
     * Runs a task on another thread, in no transaction, without waiting for it to finish.
     *
     * @throws java.util.concurrent.RejectedExecutionException if the host has no thread to give
     */
    void run(String name, Runnable task);

    /** The same for a task that lasts as long as the engine. */
    void runLong(String name, Runnable task);
}
