package io.parley.torture;

import io.parley.engine.testing.DatabaseKind;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run covers. The faults go on until the length and both least numbers have been reached, or else the limit.
 *
 * @param interval from the start of one fault to that of the next
 * @param cluster how many servers share the database
 * @param hurry whether to move the brokers' clocks at the end, and not wait two minutes for idle channels to close
 */
record Plan(
        long seed,
        Duration length,
        Duration limit,
        long messages,
        int faults,
        Duration interval,
        DatabaseKind database,
        int cluster,
        boolean hurry,
        Set<Defect> defects) {
    /** Of bulk traffic, in messages a second. */
    private static final double LEAST_RATE = 500;
    /** For the times when no server can send. */
    private static final double MARGIN = 1.05;

    Plan {
        if (!database.isShared()) {
            throw new IllegalArgumentException(
                    "Derby is in every run; torture.database names the one that servers share");
        }
        if (length.isNegative() || length.isZero() || interval.isNegative() || cluster < 1) {
            throw new IllegalArgumentException(
                    "torture.minutes and torture.cluster must be above zero, and torture.interval not below");
        }
    }

    /** From the system properties {@code torture.*}. */
    static Plan fromProperties() {
        double minutes = number("minutes", 3);
        return new Plan(
                Long.getLong("torture.seed", ThreadLocalRandom.current().nextInt(1_000_000)),
                seconds(60 * minutes),
                seconds(60 * number("limit", minutes + 10)),
                (long) number("messages", 0),
                (int) number("faults", 0),
                seconds(number("interval", 5.5)),
                DatabaseKind.named(System.getProperty("torture.database", "postgresql")),
                (int) number("cluster", 2),
                Boolean.getBoolean("torture.hurry"),
                Stream.of(System.getProperty("torture.plant", "").split(","))
                        .filter(name -> !name.isBlank())
                        .map(Defect::named)
                        .collect(Collectors.toSet()));
    }

    double rate() {
        return Math.max(LEAST_RATE, MARGIN * messages * 1000 / length.toMillis());
    }

    private static double number(String name, double otherwise) {
        String given = System.getProperty("torture." + name);
        try {
            return given == null ? otherwise : Double.parseDouble(given);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("torture." + name + " is '" + given + "'; give a number", e);
        }
    }

    private static Duration seconds(double seconds) {
        return Duration.ofMillis((long) (seconds * 1000));
    }
}
