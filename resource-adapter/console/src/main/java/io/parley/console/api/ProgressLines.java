package io.parley.console.api;

import io.parley.BrokerException;
import io.parley.console.security.Problem;
import io.parley.engine.admin.watch.ProgressLine;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;

/** Answers with a line of JSON at a time, while an action works in batches. It stops the action once its reader has gone. */
final class ProgressLines implements LongConsumer {
    private static final long EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final Jsonb JSON = JsonbBuilder.create();

    private final OutputStream out;
    private long sentAt = System.nanoTime();
    private long count;
    private boolean begun;

    private ProgressLines(OutputStream out) {
        this.out = out;
    }

    /** A refusal that comes before the first line has its own status. */
    static StreamingOutput of(ToLongFunction<LongConsumer> action) {
        return out -> new ProgressLines(out).run(action);
    }

    @Override
    public void accept(long soFar) {
        count = soFar;
        if (System.nanoTime() - sentAt >= EVERY_NANOS) {
            try {
                send(new ProgressLine(soFar, false, null));
            } catch (IOException e) {
                throw new BrokerException("It was stopped, as its caller has gone.", e);
            }
        }
    }

    private void run(ToLongFunction<LongConsumer> action) throws IOException {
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
        out.write((JSON.toJson(line) + "\n").getBytes(StandardCharsets.UTF_8));
        out.flush();
        sentAt = System.nanoTime();
    }
}
