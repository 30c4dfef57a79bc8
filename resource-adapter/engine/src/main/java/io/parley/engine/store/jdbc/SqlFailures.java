package io.parley.engine.store.jdbc;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import io.parley.engine.store.SupportedDatabase;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientConnectionException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the database's passing troubles from real errors. */
public final class SqlFailures {
    public static final int DEADLOCK = 1205;
    public static final int LOCK_TIMEOUT = 1222;

    /** What a database's code for a failure says. */
    public enum Meaning {
        /** The transaction has lost a deadlock or a conflict. */
        DEADLOCK,
        LOCK_TIMEOUT,
        /** An earlier failure has ended the transaction. */
        ALREADY_ABORTED,
        OUTAGE,
        UNKNOWN
    }

    // These three are the SQL standard's.
    private static final String SERIALIZATION_FAILURE = "40001";
    private static final String CONNECTION_FAILURES = "08";
    private static final String CONSTRAINT_VIOLATIONS = "23";
    private static final int MAX_CAUSES = 1000;

    private SqlFailures() {}

    /** Whether the failure, or one of its causes, is a deadlock or an outage, and so no message's fault. */
    public static boolean isTransient(Throwable failure) {
        Optional<Misconfiguration> known = Misconfiguration.behind(failure);
        if (known.isPresent()) {
            return known.get().isOutage();
        }
        return causes(failure).stream()
                .anyMatch(cause -> cause instanceof TransientBrokerException
                        || (cause instanceof SQLException sql && (isOutage(sql) || meaning(sql) == Meaning.DEADLOCK)));
    }

    /** Whether it is an outage that someone must mend, such as a full disk. */
    public static boolean stopsAllWork(Throwable failure) {
        return Misconfiguration.behind(failure)
                .filter(Misconfiguration::isOutage)
                .isPresent();
    }

    /** Whether the transaction lost a deadlock or a conflict, and so can be run again at once. */
    public static boolean isLostRace(Throwable failure) {
        return causes(failure).stream()
                .anyMatch(cause -> (cause instanceof TransientBrokerException lost && lost.errorNumber() == DEADLOCK)
                        || (cause instanceof SQLException sql && meaning(sql) == Meaning.DEADLOCK));
    }

    public static boolean breaksConstraint(SQLException e) {
        return state(e).startsWith(CONSTRAINT_VIOLATIONS);
    }

    /** The failure, its causes and what they suppressed, outermost first. */
    public static List<Throwable> causes(Throwable failure) {
        List<Throwable> found = new ArrayList<>(List.of(failure));
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.add(failure);
        for (int i = 0; i < found.size() && i < MAX_CAUSES; i++) {
            Throwable next = found.get(i);
            Stream.concat(causeOf(next), Arrays.stream(next.getSuppressed()))
                    .filter(seen::add)
                    .forEach(found::add);
        }
        return found;
    }

    // An application's exception can override this.
    private static Stream<Throwable> causeOf(Throwable failure) {
        try {
            return Stream.ofNullable(failure.getCause());
        } catch (RuntimeException | Error e) {
            return Stream.empty();
        }
    }

    public static BrokerException translate(String what, SQLException e) {
        return switch (meaning(e)) {
            case DEADLOCK -> deadlock(e);
            case LOCK_TIMEOUT -> lockTimeout(e);
            case ALREADY_ABORTED -> swallowed(e);
            case OUTAGE, UNKNOWN -> {
                String message = explained(what + ": " + e.getMessage(), e);
                yield isTransient(e) ? new TransientBrokerException(0, message, e) : new BrokerException(message, e);
            }
        };
    }

    /** A failure's description, after its cause and remedy where the database's own words hide those. */
    public static String explained(String description, Throwable failure) {
        return Misconfiguration.behind(failure)
                .map(known -> known.explain(description))
                .orElse(description);
    }

    public static TransientBrokerException deadlock(@Nullable SQLException cause) {
        return new TransientBrokerException(
                DEADLOCK,
                "This transaction was chosen as the victim of a deadlock or conflict with another; run it again."
                        + " Taking conversation groups in the same order everywhere prevents deadlocks, and the"
                        + " isolation level READ COMMITTED prevents conflicts.",
                cause);
    }

    public static TransientBrokerException lockTimeout(@Nullable SQLException cause) {
        return new TransientBrokerException(
                LOCK_TIMEOUT,
                "Another transaction has held a conversation group or the broker's definitions for longer than this"
                        + " one may wait; run this one again, and look for a transaction that stays open.",
                cause);
    }

    /** The database has undone work without the transaction manager's knowing. */
    public static BrokerException swallowed(@Nullable SQLException cause) {
        return new BrokerException(
                "The database has undone some of this transaction's broker calls, after an SQLException that was"
                        + " swallowed, or a rollback to a savepoint. It cannot commit; let such exceptions"
                        + " propagate.",
                cause);
    }

    private static boolean isOutage(SQLException e) {
        // MariaDB's driver uses this class also for errors that it does not know, such as a trigger's. Those have a
        // code.
        return (e instanceof SQLTransientConnectionException && e.getErrorCode() <= 0)
                || e instanceof SQLRecoverableException
                || state(e).startsWith(CONNECTION_FAILURES)
                || meaning(e) == Meaning.OUTAGE;
    }

    private static Meaning meaning(SQLException e) {
        return SupportedDatabase.dialects()
                .map(dialect -> dialect.meaning(e))
                .filter(meaning -> meaning != Meaning.UNKNOWN)
                .findFirst()
                .orElse(state(e).equals(SERIALIZATION_FAILURE) ? Meaning.DEADLOCK : Meaning.UNKNOWN);
    }

    private static String state(SQLException e) {
        return Objects.requireNonNullElse(e.getSQLState(), "");
    }
}
