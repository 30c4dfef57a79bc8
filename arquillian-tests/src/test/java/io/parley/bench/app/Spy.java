package io.parley.bench.app;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Counts the executions that a datasource with {@code spy=true} logs. On a server each is one round trip. */
final class Spy extends Handler {
    private static final Logger LOG = Logger.getLogger("jboss.jdbc.spy");
    private static final Spy INSTANCE = new Spy();

    static {
        LOG.setUseParentHandlers(false);
        LOG.setLevel(Level.FINE);
        LOG.addHandler(INSTANCE);
    }

    private final AtomicLong executions = new AtomicLong();

    private Spy() {}

    /** How many there have been since the last call. */
    static long take() {
        return INSTANCE.executions.getAndSet(0);
    }

    @Override
    public void publish(LogRecord entry) {
        if ((entry.getMessage() + Arrays.toString(entry.getParameters()))
                .matches("(?s).*\\bexecute(Query|Update|Batch)?\\(.*")) {
            executions.incrementAndGet();
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
