package io.parley.engine.model;

import io.parley.internal.ExactText;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** What is known of why a message was not handled. The texts are cut to what the tables hold. */
public record Failure(int attempts, long failedAt, String reason, String stackTrace) {
    private static final int MAX_REASON = 4000;
    private static final int MAX_STACK_TRACE = 32_000;

    public Failure {
        reason = storable(reason, MAX_REASON);
        stackTrace = storable(stackTrace, MAX_STACK_TRACE);
    }

    /** A message that no handler has failed on. */
    public static Failure because(String reason, long now) {
        return new Failure(0, now, reason, "");
    }

    /** The same in characters that a database of any encoding can store. Others become Java's escapes. */
    public Failure inAscii() {
        return new Failure(attempts, failedAt, escaped(reason), escaped(stackTrace));
    }

    static String escaped(String text) {
        return text.chars()
                .mapToObj(c -> (c >= ' ' && c <= '~') || c == '\n' || c == '\t'
                        ? Character.toString(c)
                        : "\\u" + HexFormat.of().toHexDigits((char) c))
                .collect(Collectors.joining());
    }

    // The middle goes, since a stack trace ends with its root cause.
    private static String storable(String text, int max) {
        String cut = text.length() <= max
                ? text
                : text.substring(0, max / 2 - 5) + " [...] " + text.substring(text.length() - max / 2 + 5);
        return ExactText.STORED.mended(cut);
    }
}
