package io.parley.engine.activation;

import io.parley.BrokerException;
import io.parley.PermanentFailure;
import io.parley.RetryLater;
import io.parley.engine.model.Failure;
import io.parley.engine.store.jdbc.SqlFailures;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Why a delivery was rolled back, and so what that means for its message.
 *
 * @param cause what {@code @OnFailure} is given
 */
record RollbackCause(Kind kind, ErrorText text, Throwable cause) {
    enum Kind {
        /** It uses up an attempt. */
        FAILED,
        /** It uses up all attempts. */
        PERMANENT,
        /** The handler is not ready. The dialog waits, and no attempt is used. */
        POSTPONED,
        /** The broker lost a lock or its connection. That is free a few times; see {@link FreeRetries}. */
        DISTURBED,
        /** No message could be delivered just now, so the reader stops. */
        OUTAGE
    }

    /** A failure that the broker has found itself. The reason goes to the log, so it must quote no message. */
    static RollbackCause because(String reason) {
        return new RollbackCause(Kind.FAILED, ErrorText.plain(reason), new BrokerException(reason));
    }

    static RollbackCause timedOut(@Nullable Throwable thrown) {
        String reason = "The transaction timed out before the handler returned; make it quicker, or raise the"
                + " service program's transactionTimeout.";
        var cause = new BrokerException(reason, thrown);
        return new RollbackCause(
                Kind.FAILED,
                new ErrorText(
                        Failure.firstClause(reason),
                        reason,
                        reason,
                        ErrorText.of(cause).stackTrace()),
                cause);
    }

    /** What an application threw, seen through whatever a container has wrapped around it. */
    static RollbackCause ofHandler(Throwable thrown) {
        for (Throwable cause : SqlFailures.causes(thrown)) {
            if (cause instanceof RetryLater) {
                return new RollbackCause(Kind.POSTPONED, ErrorText.plain(""), cause);
            }
            if (cause instanceof PermanentFailure) {
                return new RollbackCause(Kind.PERMANENT, ErrorText.of(thrown), cause);
            }
        }
        return new RollbackCause(
                thrown instanceof Program.Unavailable ? Kind.OUTAGE : Kind.FAILED, ErrorText.of(thrown), thrown);
    }

    /** What the broker's own work, or the commit, threw. */
    static RollbackCause ofBroker(Throwable thrown) {
        RollbackCause rollbackCause = ofHandler(thrown);
        if (rollbackCause.kind != Kind.FAILED || !SqlFailures.isTransient(thrown)) {
            return rollbackCause;
        }
        return rollbackCause.as(SqlFailures.stopsAllWork(thrown) ? Kind.OUTAGE : Kind.DISTURBED);
    }

    RollbackCause after(String advice) {
        return new RollbackCause(kind, text.after(advice), cause);
    }

    RollbackCause as(Kind other) {
        return new RollbackCause(other, text, cause);
    }

    /** How long the handler has asked its dialog to wait. */
    Duration delay() {
        return cause instanceof RetryLater later ? later.delay() : Duration.ZERO;
    }
}
