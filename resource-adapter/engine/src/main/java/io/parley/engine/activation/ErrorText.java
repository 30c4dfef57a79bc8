package io.parley.engine.activation;

import io.parley.engine.model.Failure;
import io.parley.engine.store.jdbc.SqlFailures;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A failure in words. An exception's message may quote a body or a header, so only the failure record gets it.
 *
 * @param cause for grouping
 * @param summary for the log
 * @param reason for the record
 * @param stackTrace for the record
 */
public record ErrorText(String cause, String summary, String reason, String stackTrace) {
    /** Words of the broker's own, which quote no message. */
    static ErrorText plain(String reason) {
        return new ErrorText(Failure.firstClause(reason), reason, reason, "");
    }

    /** It never throws, whatever the exception's own methods do. */
    public static ErrorText of(Throwable thrown) {
        List<Throwable> causes = SqlFailures.causes(thrown);
        Throwable root = causes.get(causes.size() - 1);
        String classes = thrown.getClass().getName()
                + (causes.size() == 1 ? "" : ", caused by " + root.getClass().getName());
        try {
            var trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            return new ErrorText(
                    root.getClass().getName(),
                    SqlFailures.explained(classes + place(root), thrown),
                    SqlFailures.explained(describe(thrown, root), thrown),
                    trace.toString());
        } catch (Throwable unprintable) {
            return new ErrorText(
                    root.getClass().getName(), classes, classes + " (its message could not be read)", frames(causes));
        }
    }

    /** The same failure, after a sentence about its cause and remedy. */
    ErrorText after(String advice) {
        return reason.contains(advice)
                ? this
                : new ErrorText(cause, advice + ". (" + summary + ")", advice + ". (" + reason + ")", stackTrace);
    }

    /** What is recorded if {@code @OnFailure} fails too. */
    ErrorText then(ErrorText ofOnFailure) {
        String link = " Then @OnFailure failed: ";
        return new ErrorText(
                cause,
                summary + link + ofOnFailure.summary,
                reason + link + ofOnFailure.reason,
                stackTrace + "@OnFailure: " + ofOnFailure.stackTrace);
    }

    private static String describe(Throwable thrown, Throwable root) {
        String outer = String.valueOf(thrown.toString());
        return thrown == root || outer.contains(String.valueOf(root.getMessage()))
                ? outer
                : outer + "; caused by " + root;
    }

    private static String place(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse("");
    }

    private static String frames(List<Throwable> causes) {
        try {
            return causes.stream()
                    .map(thrown -> Arrays.stream(thrown.getStackTrace())
                            .map(frame -> "\n\tat " + frame)
                            .collect(Collectors.joining("", thrown.getClass().getName(), "\n")))
                    .collect(Collectors.joining("Caused by: "));
        } catch (Throwable unprintable) {
            return "";
        }
    }
}
