package io.parley.demo.server;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Waits for something that another process does. */
public final class ProcessWait {
    private static final Duration LIMIT = Duration.ofSeconds(Long.getLong("parley.test.patience", 300));
    private static final long PAUSE_MILLIS = 100;

    private ProcessWait() {}

    /** Returns once the condition holds, and throws if it still does not after five minutes, or the seconds of {@code parley.test.patience}. */
    public static void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(LIMIT);
        while (!condition.call()) {
            if (Instant.now().isAfter(deadline)) {
                throw new IllegalStateException("Gave up waiting for " + what);
            }
            Thread.sleep(PAUSE_MILLIS);
        }
    }
}
