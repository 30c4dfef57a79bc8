package io.parley.connector.broker;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import io.parley.engine.host.Workers;
import io.parley.engine.model.Stall;
import io.parley.engine.store.jdbc.SqlFailures;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Repeats, in their order, the steps of a start that have failed. The server itself would never try them again. */
public final class LateStarts {
    private static final long PAUSE_SECONDS = 2;

    private final Workers workers;
    private final List<Waiting> waiting = new CopyOnWriteArrayList<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private boolean repeating;

    LateStarts(Workers workers) {
        this.workers = workers;
    }

    /** A step that has not succeeded yet. */
    public final class Waiting {
        private final StartStep step;
        private final long since = System.currentTimeMillis();
        private volatile RuntimeException failure;
        private volatile boolean lacksDefinitions;

        private Waiting(StartStep step, RuntimeException failure) {
            this.step = step;
            this.failure = failure;
            this.lacksDefinitions = failure instanceof DefinitionsNotApplied;
        }

        public StartStep step() {
            return step;
        }

        /**
         * Why the last try failed, in words that anyone may read. A driver's own can hold an address, and those about a
         * script a password.
         */
        public String cause() {
            RuntimeException last = failure;
            if (StartStep.isPassing(last)) {
                return "The broker's database is down, or an older server still uses it; the log says which.";
            }
            if (last instanceof DefinitionsNotApplied) {
                return "The application's scripts are refused; the log says why.";
            }
            return SqlFailures.causes(last).stream().anyMatch(SQLException.class::isInstance)
                    ? "The database refuses it; the log says why."
                    : String.valueOf(last.getMessage());
        }

        /** Waits for a try that is under way, and makes no more. */
        public synchronized void cancel() {
            waiting.remove(this);
        }

        private synchronized void tryAgain() {
            try {
                if (waiting.contains(this) && closed.getCount() > 0) {
                    step.action().run();
                    waiting.remove(this);
                    AdapterLog.startedLate(step);
                }
            } catch (RuntimeException | Error thrown) {
                RuntimeException e = thrown instanceof RuntimeException known
                        ? known
                        : new BrokerException(thrown.toString(), thrown);
                if (!Objects.equals(e.getMessage(), failure.getMessage()) && closed.getCount() > 0) {
                    AdapterLog.postponed(step, e);
                }
                failure = e;
                lacksDefinitions = e instanceof DefinitionsNotApplied;
            }
        }
    }

    /** Goes on trying a step that has failed. */
    public Waiting add(StartStep step, RuntimeException failure) {
        var added = new Waiting(step, failure);
        AdapterLog.postponed(step, failure);
        synchronized (this) {
            waiting.add(added);
            try {
                if (!repeating) {
                    workers.runLong("parley-late-start", this::repeat);
                    repeating = true;
                }
            } catch (RejectedExecutionException e) {
                AdapterLog.workFailed("parley-late-start", e);
            }
        }
        return added;
    }

    public List<Waiting> waiting() {
        return List.copyOf(waiting);
    }

    /** The steps that have the same application and subject. */
    public List<Waiting> like(StartStep step) {
        return waiting.stream()
                .filter(one -> one.step.application().equals(step.application())
                        && one.step.subject().equals(step.subject()))
                .toList();
    }

    /** Lets an application's calls through, though some of its steps have yet to be tried again. */
    public void definitionsApplied(String application) {
        waiting.stream()
                .filter(one -> one.step.application().equals(application))
                .forEach(one -> one.lacksDefinitions = false);
    }

    /** Throws while an application's scripts wait, since its calls would meet old definitions or none. */
    public void requireDefinitionsOf(Supplier<@Nullable String> application) {
        for (Waiting one : waiting) {
            if (one.lacksDefinitions && one.step.application().equals(application.get())) {
                RuntimeException failure = one.failure;
                String message = failure.getMessage() + " The adapter tries again every " + PAUSE_SECONDS + " seconds.";
                throw StartStep.isPassing(failure)
                        ? new TransientBrokerException(0, message, failure)
                        : new BrokerException(message, failure);
            }
        }
    }

    List<Stall> stalls() {
        return waiting.stream()
                .filter(one -> !one.step.application().isEmpty())
                .map(one -> new Stall(Stall.Kind.NOT_STARTED, 0, one.step.subject(), one.cause(), one.since))
                .toList();
    }

    boolean hasStepOf(String application) {
        return waiting.stream().anyMatch(one -> one.step.application().equals(application));
    }

    void close() {
        closed.countDown();
    }

    private void repeat() {
        try {
            while (!closed.await(PAUSE_SECONDS, TimeUnit.SECONDS)) {
                waiting.forEach(Waiting::tryAgain);
                synchronized (this) {
                    if (waiting.isEmpty()) {
                        repeating = false;
                        return;
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
