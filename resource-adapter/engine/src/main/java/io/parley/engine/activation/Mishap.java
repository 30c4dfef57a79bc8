package io.parley.engine.activation;

import io.parley.BrokerException;
import io.parley.PermanentFailure;
import io.parley.RetryLater;
import io.parley.engine.store.SqlFailures;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a delivery was rolled back, and so what that means for its message.
 *
 * @param cause what {@code @OnFailure} is given
 * @param delay how long to hold the dialog, where the handler has said
 */
record Mishap(
        Kind kind, String reason, Throwable cause, @Nullable Duration delay) {
    enum Kind {
        /** It uses up an attempt. */
        FAILED,
        /** It uses up all attempts. */
        PERMANENT,
        /** The handler, or something that it needs, is not ready. The dialog waits, and no attempt is used. */
        POSTPONED,
        /** Another transaction won. The message can be tried again at once. */
        LOST_RACE,
        /** The broker's own database failed, or the server is stopping. Nothing can or need be recorded. */
        OUTAGE
    }

    static Mishap timedOut(@Nullable Throwable thrown) {
        String reason = "The transaction timed out before the handler returned; make it quicker, or raise the"
                + " activation property transactionTimeout.";
        return new Mishap(Kind.FAILED, reason, new BrokerException(reason, thrown), null);
    }

    static Mishap rolledBack(String reason) {
        return new Mishap(Kind.FAILED, reason, new BrokerException(reason), null);
    }

    /**
     * Sorts out a failure, looking through whatever a container has wrapped around it.
     *
     * @param inHandler whether the application threw it, and not the broker's own work or the commit
     */
    static Mishap of(Throwable thrown, boolean inHandler) {
        List<Throwable> causes = SqlFailures.causes(thrown);
        String reason = SqlFailures.explained(describe(causes), thrown);
        for (Throwable cause : causes) {
            if (cause instanceof RetryLater later) {
                return new Mishap(Kind.POSTPONED, reason, cause, later.delay());
            }
            if (cause instanceof PermanentFailure) {
                return new Mishap(Kind.PERMANENT, reason, cause, null);
            }
        }
        Kind kind = SqlFailures.isLostRace(thrown)
                ? Kind.LOST_RACE
                : !SqlFailures.isTransient(thrown) ? Kind.FAILED : inHandler ? Kind.POSTPONED : Kind.OUTAGE;
        return new Mishap(kind, reason, thrown, null);
    }

    String stackTrace() {
        var text = new StringWriter();
        cause.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    private static String describe(List<Throwable> causes) {
        String outer = causes.get(0).toString();
        Throwable root = causes.get(causes.size() - 1);
        return outer.contains(String.valueOf(root.getMessage())) || causes.size() == 1
                ? outer
                : outer + "; caused by " + root;
    }
}
