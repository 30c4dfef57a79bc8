package io.parley.engine.activation.background;

import io.parley.engine.activation.ErrorText;
import io.parley.engine.activation.background.Housekeeper.Chore;
import io.parley.engine.activation.background.Housekeeper.Setback;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.FailureLog;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One chore, which never runs twice at once, and how its steps have gone. */
final class BackgroundTask {
    /** Bounds {@link #finish}, should a chore never run out of work. */
    private static final int MAX_STEPS = 100_000;

    private record Step(Thread thread, long startNanos, long startTime) {}

    private final String name;
    private final Chore chore;
    private final BrokerClock clock;
    private final FailureLog failureLog;
    private final Object working = new Object();
    private final AtomicBoolean rewind = new AtomicBoolean();
    private @Nullable Step step;
    private volatile @Nullable Setback setback;
    private volatile boolean retired;

    BackgroundTask(String name, Chore chore, BrokerClock clock) {
        this.name = name;
        this.chore = chore;
        this.clock = clock;
        this.failureLog = new FailureLog(name);
    }

    void rewindBeforeNextStep() {
        rewind.set(true);
    }

    /** The engine is stopping, so a failure is no news. */
    void retire() {
        retired = true;
    }

    Optional<Setback> setback() {
        return Optional.ofNullable(setback);
    }

    /** Takes one step, and notes a failure. Returns whether another can follow at once. */
    boolean step() {
        synchronized (working) {
            Step begun = begin();
            try {
                if (rewind.getAndSet(false)) {
                    chore.rewind();
                }
                boolean more = chore.step();
                succeeded();
                return more;
            } catch (RuntimeException | Error e) {
                failed(begun, e);
                return false;
            }
        }
    }

    /** Goes all the way from the start, and throws what fails. */
    void finish() {
        synchronized (working) {
            chore.rewind();
            int steps = 0;
            while (chore.step() && steps < MAX_STEPS) {
                steps++;
            }
        }
    }

    synchronized void noteIfHung(Duration limit) {
        Setback known = setback;
        if (step == null
                || System.nanoTime() - step.startNanos() < limit.toNanos()
                || (known != null && known.hung())) {
            return;
        }
        StackTraceElement[] stack = step.thread().getStackTrace();
        String cause = "a step has not returned, and is in "
                + Arrays.stream(stack)
                        .filter(frame -> !frame.getClassName().matches("(java|jdk|sun)\\..*"))
                        .findFirst()
                        .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                        .orElse("the JVM");
        var hang = new TimeoutException(cause);
        hang.setStackTrace(stack);
        note(step, true, cause, hang);
    }

    private synchronized Step begin() {
        step = new Step(Thread.currentThread(), System.nanoTime(), clock.millis());
        return step;
    }

    private synchronized void succeeded() {
        step = null;
        setback = null;
        failureLog.succeeded();
    }

    private synchronized void failed(Step begun, Throwable failure) {
        step = null;
        if (!retired) {
            note(begun, false, ErrorText.of(failure).summary(), failure);
        }
    }

    private void note(Step begun, boolean hung, String cause, Throwable logged) {
        setback = new Setback(name, setback().map(Setback::since).orElse(begun.startTime()), hung, cause);
        failureLog.failed(logged);
    }
}
