package io.parley.engine.admin.watch;

import io.parley.TransientBrokerException;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A figure that may be costly to work out. However often it is asked for, it takes a tenth of one thread at most. */
public final class CachedFigure<T> {
    private static final int REST_PER_COST = 10;

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private record Value<T>(T value, long goodUntil) {}

    private final Supplier<T> source;
    private final long leastRest;
    private final long patience;
    private final ReentrantLock working = new ReentrantLock();
    private volatile @Nullable Value<T> last;
    private volatile @Nullable Long workingSince;

    public CachedFigure(Duration leastRest, Supplier<T> source) {
        this(leastRest, PATIENCE, source);
    }

    CachedFigure(Duration leastRest, Duration patience, Supplier<T> source) {
        this.patience = patience.toNanos();
        this.leastRest = leastRest.toNanos();
        this.source = source;
    }

    /** While another thread works out a new value, this gives the one before, and throws once that takes too long. */
    public T get() {
        Long since = workingSince;
        if (since != null && System.nanoTime() - since >= patience) {
            throw new TransientBrokerException(0, "The broker's database does not answer.", null);
        }
        Value<T> known = last;
        if (known == null) {
            working.lock();
        } else if (known.goodUntil - System.nanoTime() > 0 || !working.tryLock()) {
            return known.value;
        }
        try {
            known = last;
            long start = System.nanoTime();
            if (known == null || known.goodUntil - start <= 0) {
                T value = workOut();
                long end = System.nanoTime();
                known = new Value<>(value, end + Math.max(leastRest, (end - start) * REST_PER_COST));
                last = known;
            }
            return known.value;
        } finally {
            working.unlock();
        }
    }

    /** After a failure nobody is given the value from before it. */
    private T workOut() {
        workingSince = System.nanoTime();
        try {
            return source.get();
        } catch (RuntimeException e) {
            last = null;
            throw e;
        } finally {
            workingSince = null;
        }
    }
}
