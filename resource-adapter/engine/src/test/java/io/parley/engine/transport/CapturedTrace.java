package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** The trace events of all brokers while this is open, each as its class, its subclass and the rest. */
final class CapturedTrace extends Handler implements AutoCloseable {
    private static final String CATEGORY = "io.parley.trace";

    private final Logger logger = Logger.getLogger(CATEGORY);
    private final StringBuffer lines = new StringBuffer();

    CapturedTrace() {
        logger.addHandler(this);
        logger.setLevel(Level.FINE);
    }

    String text() {
        return lines.toString();
    }

    void await(String... events) {
        Network.eventually(() -> assertThat(text()).contains(events));
    }

    @Override
    public void publish(LogRecord event) {
        lines.append(event.getLoggerName().substring(CATEGORY.length() + 1) + " " + event.getMessage() + "\n");
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.setLevel(null);
        logger.removeHandler(this);
    }
}
