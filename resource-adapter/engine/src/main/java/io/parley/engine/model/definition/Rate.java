package io.parley.engine.model.definition;

/** A queue's MAX_RATE: how many messages its service programs may be called with in any one period. */
public record Rate(int calls, Period period) {
    public enum Period {
        SECOND(1000),
        MINUTE(60_000),
        HOUR(3_600_000);

        private final long millis;

        Period(long millis) {
            this.millis = millis;
        }
    }

    public long millis() {
        return period.millis;
    }

    /** As DDL writes it. */
    @Override
    public String toString() {
        return calls + " PER " + period;
    }
}
