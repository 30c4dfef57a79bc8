package io.parley.torture;

import java.time.LocalTime;
import java.util.Locale;

/** Progress lines, with the time of day so that they can be matched with the servers' logs. */
final class ProgressLog {
    private ProgressLog() {}

    static void say(String format, Object... values) {
        System.out.printf("%tT torture: %s%n", LocalTime.now(), String.format(Locale.ROOT, format, values));
    }
}
