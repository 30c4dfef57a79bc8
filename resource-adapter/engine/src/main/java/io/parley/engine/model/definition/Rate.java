package io.parley.engine.model.definition;

import io.parley.BrokerException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A queue's MAX_RATE: how many messages its service programs may be called with in any one period. */
public record Rate(int calls, Period period) {
    public enum Period {
        SECOND(TimeUnit.SECONDS),
        MINUTE(TimeUnit.MINUTES),
        HOUR(TimeUnit.HOURS);

        private final TimeUnit unit;

        Period(TimeUnit unit) {
            this.unit = unit;
        }

        public TimeUnit unit() {
            return unit;
        }
    }

    /** From an operator's words, which it checks. */
    public static Rate of(int calls, @Nullable TimeUnit per) {
        if (calls < 1) {
            throw new BrokerException("A rate of " + calls + " calls is too low; give 1 or more, or pause the queue.");
        }
        return Stream.of(Period.values())
                .filter(period -> period.unit == per)
                .map(period -> new Rate(calls, period))
                .findFirst()
                .orElseThrow(
                        () -> new BrokerException("A rate is per second, minute or hour, and not per " + per + "."));
    }

    public long millis() {
        return period.unit.toMillis(1);
    }

    /** As DDL writes it. */
    @Override
    public String toString() {
        return calls + " PER " + period;
    }
}
