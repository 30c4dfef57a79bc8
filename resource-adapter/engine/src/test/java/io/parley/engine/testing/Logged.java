package io.parley.engine.testing;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** What engines log until this is closed. */
public final class Logged implements AutoCloseable {
    private final Logger logger = Logger.getLogger("io.parley");
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private final java.util.logging.Handler handler = new java.util.logging.Handler() {
        @Override
        public void publish(LogRecord entry) {
            var trace = new StringWriter();
            if (entry.getThrown() != null) {
                entry.getThrown().printStackTrace(new PrintWriter(trace.append('\n')));
            }
            lines.add(entry.getMessage() + trace);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    public Logged() {
        logger.addHandler(handler);
    }

    /** The lines with this code, each with its stack trace if it has one. */
    public List<String> of(String code) {
        return lines.stream().filter(line -> line.startsWith(code)).toList();
    }

    @Override
    public void close() {
        logger.removeHandler(handler);
    }
}
