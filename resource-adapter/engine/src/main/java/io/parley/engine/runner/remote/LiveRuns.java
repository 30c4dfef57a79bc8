package io.parley.engine.runner.remote;

import io.parley.BrokerException;
import io.parley.engine.runner.ScriptRunner;
import io.parley.engine.runner.query.UncatchableException;
import io.parley.engine.runner.session.Interpreter;
import io.parley.engine.runner.session.SessionState;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.statement.Script;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs scripts for a reader in another process, who gets their output line by line. Before a transaction that has
 * received messages commits, the reader is asked for a receipt. Safe to share among threads.
 */
public final class LiveRuns {
    private static final long REMINDER_MILLIS = 250;

    /**
     * One line of the answer. A line without any part only shows whether the reader is still there.
     *
     * @param receipt what the reader is to send back, once it has taken all lines before this
     */
    public record Line(
            Transcript.@Nullable Item item,
            @Nullable UUID receipt,
            @Nullable End end) {}

    /** The last line, with the errors that stopped the scripts. */
    public record End(List<Finding> errors, SessionState session) {}

    /** The way to the reader. */
    public interface Wire {
        void send(Line line) throws IOException;
    }

    private final Map<UUID, CountDownLatch> awaited = new ConcurrentHashMap<>();
    private final Duration patience;

    /** @param patience how long a transaction waits for a receipt before it rolls back */
    public LiveRuns(Duration patience) {
        this.patience = patience;
    }

    /** Runs the scripts up to the first failure, or until the reader is found gone. Returns the line that is left to send. */
    public End run(ScriptRunner scripts, List<Script> toRun, SessionState session, Wire wire) {
        Interpreter interpreter = scripts.interpreter(
                new Transcript.Recorder(item -> send(wire, new Line(item, null, null)), () -> awaitReceipt(wire)),
                session);
        try {
            interpreter.run(toRun);
            return new End(List.of(), interpreter.state());
        } catch (ScriptException e) {
            return new End(e.errors(), interpreter.state());
        }
    }

    /** Lets the transaction that waits for this receipt commit. Throws if none does. */
    public void confirm(UUID receipt) {
        CountDownLatch latch = awaited.remove(receipt);
        if (latch == null) {
            throw new BrokerException("No script on this server waits for that receipt, so its messages stay in their"
                    + " queues. Take a result within " + patience.toSeconds()
                    + " seconds, and give the address of one server, not that of a load balancer.");
        }
        latch.countDown();
    }

    private void awaitReceipt(Wire wire) {
        UUID receipt = UUID.randomUUID();
        var confirmed = new CountDownLatch(1);
        long deadline = System.nanoTime() + patience.toNanos();
        awaited.put(receipt, confirmed);
        try {
            send(wire, new Line(null, receipt, null));
            while (!confirmed.await(REMINDER_MILLIS, TimeUnit.MILLISECONDS)) {
                if (System.nanoTime() - deadline >= 0) {
                    throw new UncatchableException(
                            "No receipt for the output came within " + patience.toSeconds() + " seconds.");
                }
                send(wire, new Line(null, null, null));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncatchableException("The wait for a receipt for the output was cancelled.");
        } finally {
            awaited.remove(receipt);
        }
    }

    private static void send(Wire wire, Line line) {
        try {
            wire.send(line);
        } catch (IOException e) {
            throw new UncatchableException("The reader of the output has gone.");
        }
    }
}
