package io.parley.engine.model;

import java.time.Duration;

/** A wait that doubles with each failure in a row, up to a limit. */
public record BackOff(Duration first, Duration longest) {
    /** The wait after a failure that this many others came before. */
    public long millis(int earlierFailures) {
        return (long) Math.min(Math.scalb((double) first.toMillis(), earlierFailures), (double) longest.toMillis());
    }
}
