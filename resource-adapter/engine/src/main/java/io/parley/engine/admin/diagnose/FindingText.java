package io.parley.engine.admin.diagnose;

import java.time.Duration;
import java.util.Locale;
import java.util.UUID;

/** Pieces of sentences and statements. */
final class FindingText {
    private FindingText() {}

    static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** Such as "1 message waits" and "2 messages wait". */
    static String waiting(long messages) {
        return count(messages, "message") + (messages == 1 ? " waits" : " wait");
    }

    static String duration(long millis) {
        Duration time = Duration.ofMillis(Math.max(0, millis));
        return time.toDays() > 1
                ? count(time.toDays(), "day")
                : time.toHours() > 1
                        ? count(time.toHours(), "hour")
                        : time.toMinutes() > 1 ? count(time.toMinutes(), "minute") : count(time.toSeconds(), "second");
    }

    /** The command that lists a queue's failures, or all where a shell would read the queue's name as something else. */
    static String peekFailed(String queue) {
        return "'parley peek --failed" + (queue.matches("\\w[\\w./-]*") ? " " + queue : "") + "'";
    }

    /** Another's text as the end of a sentence. */
    static String ending(String text) {
        String line = text.strip().lines().findFirst().orElse("");
        return line.endsWith(".") || line.endsWith(")") ? line : line + ".";
    }

    static String retryOrDiscard(UUID id) {
        return "Mend the cause and run 'parley retry " + id + "', or give the message up with 'parley discard " + id
                + "'.";
    }
}
