package io.parley.engine.transport;

import io.parley.engine.testing.FirstState;

/** What a broker's tables held at one moment. Going back to it is what a lagging standby or a restore does. */
final class Backup implements AutoCloseable {
    private final TestNode node;
    private final FirstState saved;

    Backup(TestNode node) {
        this.node = node;
        node.close();
        saved = new FirstState(node.platform.database());
        node.start();
        node.listening();
    }

    void restore() {
        node.close();
        saved.restore();
        node.start();
        node.listening();
    }

    @Override
    public void close() {
        saved.discard();
    }
}
