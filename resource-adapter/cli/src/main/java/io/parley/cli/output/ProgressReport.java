package io.parley.cli.output;

import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/** Says now and then, on standard error, how far an action has come. */
public final class ProgressReport implements LongConsumer {
    private static final long EVERY_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Streams streams;
    private final String verb;
    private long reportedAt = System.nanoTime();

    public ProgressReport(Streams streams, String verb) {
        this.streams = streams;
        this.verb = verb;
    }

    @Override
    public void accept(long count) {
        if (System.nanoTime() - reportedAt >= EVERY_NANOS) {
            reportedAt = System.nanoTime();
            streams.report(verb + " " + count + " so far.");
        }
    }
}
