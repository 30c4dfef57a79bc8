package io.parley.console.api;

import io.parley.BrokerException;
import io.parley.console.security.Problem;
import io.parley.console.text.JsonLines;
import io.parley.engine.admin.watch.ProgressLine;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;

/** Answers with a line of JSON at a time, while an action works in batches. It stops the action once its reader has gone. */
final class ProgressLines implements LongConsumer {
    private static final Duration EVERY = Duration.ofMillis(250);

    private final OutputStream out;
    private final Duration every;
    private long sentAt = System.nanoTime();
    private long count;
    private boolean begun;

    ProgressLines(OutputStream out, Duration every) {
        this.out = out;
        this.every = every;
    }

    /** A refusal that comes before the first line has its own status. */
    static StreamingOutput of(ToLongFunction<LongConsumer> action) {
        return out -> new ProgressLines(out, EVERY).run(action);
    }

    @Override
    public void accept(long soFar) {
        count = soFar;
        if (System.nanoTime() - sentAt >= every.toNanos()) {
            try {
                send(new ProgressLine(soFar, false, null));
            } catch (IOException e) {
                throw new BrokerException("It was stopped, as its caller has gone.", e);
            }
        }
    }

    void run(ToLongFunction<LongConsumer> action) throws IOException {
        try {
            send(new ProgressLine(action.applyAsLong(this), true, null));
        } catch (BrokerException | Problem.Raised e) {
            if (!begun) {
                throw e;
            }
            if (!(e.getCause() instanceof IOException)) {
                send(new ProgressLine(count, false, e.getMessage()));
            }
        }
    }

    private void send(ProgressLine line) throws IOException {
        begun = true;
        JsonLines.write(out, line);
        sentAt = System.nanoTime();
    }
}
