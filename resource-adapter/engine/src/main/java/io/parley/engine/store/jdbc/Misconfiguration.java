package io.parley.engine.store.jdbc;

import io.parley.engine.store.SupportedDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A failure that someone must mend, and whose own words do not say what.
 *
 * @param isOutage whether it stops all work alike, and so is no message's fault
 * @param states the SQL states that show it, each alone or as {@code state/vendor's code}
 * @param words the same in the text of the operating system. With states, a failure must have both
 */
public record Misconfiguration(boolean isOutage, String advice, Set<String> states, List<String> words) {
    public static final String FULL_DISK =
            "The database's disk is full, or a quota or a limit on file size has been reached; make room";

    private static final Misconfiguration OF_SYSTEM = new Misconfiguration(
            true,
            FULL_DISK,
            Set.of(),
            List.of("No space left on device", "not enough space on the disk", "File too large", "quota exceeded"));

    /** Outages come first, since one may cause the other failures. */
    private static final List<Misconfiguration> KNOWN = Stream.concat(
                    Stream.of(OF_SYSTEM),
                    SupportedDatabase.dialects().flatMap(dialect -> dialect.misconfigurations().stream()))
            .sorted(Comparator.comparing(known -> !known.isOutage))
            .toList();

    /** One that stops all work alike. */
    public static Misconfiguration outage(String advice, String... states) {
        return new Misconfiguration(true, advice, Set.of(states), List.of());
    }

    /** For a state that stands for many failures of files, so that only the operating system's words tell a full disk. */
    public static Misconfiguration fullDiskAmong(String state) {
        return new Misconfiguration(true, FULL_DISK, Set.of(state), OF_SYSTEM.words);
    }

    /** One that stops only the work that meets it. */
    public static Misconfiguration refusal(String advice, String... states) {
        return new Misconfiguration(false, advice, Set.of(states), List.of());
    }

    /** What lies behind a failure of the database, if it is one of these. */
    static Optional<Misconfiguration> behind(Throwable failure) {
        List<Throwable> ofDatabase = SqlFailures.causes(failure).stream()
                .filter(SQLException.class::isInstance)
                .flatMap(sql -> Stream.iterate((SQLException) sql, Objects::nonNull, SQLException::getNextException))
                .flatMap(sql -> SqlFailures.causes(sql).stream())
                .toList();
        return KNOWN.stream()
                .filter(known -> ofDatabase.stream().anyMatch(known::shows))
                .findFirst();
    }

    /** The cause and the remedy, followed by the failure's own words. */
    String explain(String detail) {
        return detail.contains(advice) ? detail : advice + ". (" + detail + ")";
    }

    // An SQLException's text may quote an application's data, so it never counts without a state.
    private boolean shows(Throwable cause) {
        if (cause instanceof SQLException sql) {
            String state = String.valueOf(sql.getSQLState());
            return (states.contains(state) || states.contains(state + "/" + sql.getErrorCode()))
                    && (words.isEmpty() || hasWords(sql));
        }
        return cause instanceof IOException && hasWords(cause);
    }

    private boolean hasWords(Throwable cause) {
        return words.stream().anyMatch(String.valueOf(cause.getMessage())::contains);
    }
}
