package io.parley.engine.model.trend;

import java.time.Duration;

/** How far back a trend reaches, and in what steps. Each has a fixed number of slots, which are used in turn. */
public enum TrendPeriod {
    HOUR(Duration.ofHours(1), Duration.ofSeconds(10)),
    DAY(Duration.ofDays(1), Duration.ofMinutes(5)),
    WEEK(Duration.ofDays(7), Duration.ofHours(1));

    private final long millis;
    private final long stepMillis;

    TrendPeriod(Duration length, Duration step) {
        this.millis = length.toMillis();
        this.stepMillis = step.toMillis();
    }

    public long millis() {
        return millis;
    }

    public long stepMillis() {
        return stepMillis;
    }

    /** When the step began that a time lies in. */
    public long startOfStep(long time) {
        return time - Math.floorMod(time, stepMillis);
    }

    public int slot(long time) {
        return (int) (Math.floorMod(time, millis) / stepMillis);
    }
}
