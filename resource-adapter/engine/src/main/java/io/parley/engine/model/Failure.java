package io.parley.engine.model;

import io.parley.internal.ExactText;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What is known of why a message was not handled. The texts are cut to what the tables hold.
 *
 * @param cause what failures are grouped by. It may reach the audit, and so must quote no message
 */
public record Failure(int attempts, long failedAt, String cause, String reason, String stackTrace) {
    private static final Pattern END_OF_CLAUSE = Pattern.compile("[.:;](\\s|$)");
    private static final int MAX_CAUSE = 200;
    private static final int MAX_REASON = 4000;
    private static final int MAX_STACK_TRACE = 32_000;

    public Failure {
        cause = storable(cause, MAX_CAUSE);
        reason = storable(reason, MAX_REASON);
        stackTrace = storable(stackTrace, MAX_STACK_TRACE);
    }

    /** For a reason that begins with words of the broker's own. */
    public Failure(int attempts, long failedAt, String reason, String stackTrace) {
        this(attempts, failedAt, firstClause(reason), reason, stackTrace);
    }

    /** The cause that such a reason gives. */
    public static String firstClause(String reason) {
        return END_OF_CLAUSE.split(reason, 2)[0];
    }

    /** A message that no handler has failed on. */
    public static Failure because(String reason, long now) {
        return new Failure(0, now, reason, "");
    }

    /** The same in characters that a database of any encoding can store. Others become Java's escapes. */
    public Failure inAscii() {
        return new Failure(attempts, failedAt, escaped(cause), escaped(reason), escaped(stackTrace));
    }

    /** Text with Java's escapes for all but ASCII. */
    public static String escaped(String text) {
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
