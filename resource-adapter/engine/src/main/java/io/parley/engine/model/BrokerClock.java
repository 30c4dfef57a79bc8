package io.parley.engine.model;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** The database's time, so that servers whose own clocks differ agree, plus an offset that tests can move. */
public final class BrokerClock {
    private static final long TOLERANCE_MILLIS = 50;

    private final AtomicLong offset = new AtomicLong();
    private volatile long stoppedAt;
    private volatile long origin = System.currentTimeMillis() - ticks();

    /** Milliseconds since 1970, UTC. */
    public long millis() {
        long stopped = stoppedAt;
        return (stopped == 0 ? origin + ticks() : stopped) + offset.get();
    }

    /** From now on only {@link #advance} moves this engine's time. */
    public void stop() {
        stoppedAt = origin + ticks();
    }

    /** How far another server's time may be from this one's, in milliseconds. A clock that stands is the only one. */
    public long tolerance() {
        return stoppedAt == 0 ? TOLERANCE_MILLIS : 0;
    }

    /** Moves this engine's time forward. */
    public void advance(Duration duration) {
        offset.addAndGet(duration.toMillis());
    }

    /** Follows the database's clock. A difference that the round trip could explain is left alone. */
    public void synchronize(LongSupplier databaseMillis) {
        long before = ticks();
        long read = databaseMillis.getAsLong();
        long after = ticks();
        if (origin < read - after - TOLERANCE_MILLIS || origin > read - before + TOLERANCE_MILLIS) {
            origin = read - after;
        }
    }

    /** A time plus a duration, stopping short of the value that means never. */
    public static long after(long time, Duration duration) {
        if (duration.isNegative()) {
            return time;
        }
        long most = Long.MAX_VALUE - 1 - time;
        return time + (duration.compareTo(Duration.ofMillis(most)) < 0 ? duration.toMillis() : most);
    }

    private static long ticks() {
        return Math.floorDiv(System.nanoTime(), 1_000_000);
    }
}
