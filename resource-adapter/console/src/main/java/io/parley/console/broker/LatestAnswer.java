package io.parley.console.broker;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The last answer to a question that can be slow, such as one that counts a million rows. It is asked in the background,
 * by one thread at a time and for at most a fifth of the time, and no page waits long for it.
 */
final class LatestAnswer<T> {
    private static final int REST_FACTOR = 4;

    /** @param askedAt by {@link System#nanoTime} */
    record Answer<T>(T value, long askedAt) {
        Duration age() {
            return Duration.ofNanos(System.nanoTime() - askedAt);
        }
    }

    private final Supplier<T> question;
    private final Executor executor;
    private final Duration freshFor;
    private @Nullable Answer<T> answer;
    private @Nullable RuntimeException failure;
    private boolean asking;
    private boolean outdated = true;
    private long freshUntil;
    private long took;

    LatestAnswer(Supplier<T> question, Executor executor, Duration freshFor) {
        this.question = question;
        this.executor = executor;
        this.freshFor = freshFor;
    }

    /**
     * Empty until there has been an answer. It throws what the last attempt threw.
     *
     * @param deadline until when to wait for a new one, by {@link System#nanoTime}
     */
    synchronized Optional<Answer<T>> get(long deadline) {
        if (!asking && (outdated || System.nanoTime() - freshUntil >= 0)) {
            executor.execute(this::ask);
            asking = true;
        }
        // There is no use in waiting for a question that is known to take longer.
        boolean worthWaiting = took <= deadline - System.nanoTime();
        try {
            while (worthWaiting && asking && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (failure != null) {
            throw failure;
        }
        return Optional.ofNullable(answer);
    }

    /** Something has changed, so the next look asks again. */
    synchronized void expire() {
        outdated = true;
    }

    private void ask() {
        long start = System.nanoTime();
        synchronized (this) {
            outdated = false;
        }
        Answer<T> found = null;
        RuntimeException thrown = null;
        try {
            found = new Answer<>(question.get(), start);
        } catch (RuntimeException e) {
            thrown = e;
        } finally {
            finish(found, thrown, System.nanoTime() - start);
        }
    }

    private synchronized void finish(@Nullable Answer<T> found, @Nullable RuntimeException thrown, long nanos) {
        answer = found;
        failure = thrown;
        took = nanos;
        freshUntil = System.nanoTime() + Math.max(freshFor.toNanos(), REST_FACTOR * nanos);
        asking = false;
        notifyAll();
    }
}
