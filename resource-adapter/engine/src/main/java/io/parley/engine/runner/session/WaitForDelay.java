package io.parley.engine.runner.session;

import io.parley.BrokerException;
import io.parley.engine.runner.query.UncatchableException;
import io.parley.engine.runner.query.Value;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** WAITFOR DELAY. */
final class WaitForDelay {
    private static final Pattern TIME = Pattern.compile("(\\d{1,3}):(\\d\\d?)(?::(\\d\\d?)(?:([.:])(\\d{1,3}))?)?");

    private WaitForDelay() {}

    static void sleep(Value time) {
        try {
            Thread.sleep(millis(time));
        } catch (InterruptedException e) {
            throw new UncatchableException("The statement was cancelled.");
        }
    }

    static long millis(Value time) {
        Matcher parts = TIME.matcher(time.printed().strip());
        if (!parts.matches() || number(parts, 1) > 23 || number(parts, 2) > 59 || number(parts, 3) > 59) {
            throw new BrokerException(
                    148, "WAITFOR DELAY takes a time under 24 hours, such as '00:00:02' or '00:00:00.500'.");
        }
        // After a point the digits are a fraction, and after a colon they are milliseconds.
        long millis =
                ".".equals(parts.group(4)) ? Long.parseLong((parts.group(5) + "00").substring(0, 3)) : number(parts, 5);
        return ((number(parts, 1) * 60 + number(parts, 2)) * 60 + number(parts, 3)) * 1000 + millis;
    }

    private static long number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
    }
}
