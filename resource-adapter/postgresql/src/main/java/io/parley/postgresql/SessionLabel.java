package io.parley.postgresql;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The start of a session's {@code application_name}, which says whose connection it serves. Unlike a process number,
 * that name follows a connection through PgBouncer.
 *
 * @param owner stands for one pool of one JVM
 */
record SessionLabel(String owner, long number) {
    private static final Pattern FORM = Pattern.compile("parley:([0-9a-f]{12}):(\\d{1,18}) ");

    static Optional<SessionLabel> of(@Nullable String applicationName) {
        Matcher parts = FORM.matcher(applicationName + " ");
        return parts.lookingAt()
                ? Optional.of(new SessionLabel(parts.group(1), Long.parseLong(parts.group(2))))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return "parley:" + owner + ":" + number;
    }
}
