package io.parley.demo;

import io.parley.demo.scenario.Stage;

/** A stage that the demo has started, and may leave up. */
interface DemoHost extends Stage, AutoCloseable {
    /** Says how to get into each server's console. */
    void showConsoles();

    boolean isUp();

    /** Stops all servers. It can be called twice, and from any thread. */
    @Override
    void close();
}
