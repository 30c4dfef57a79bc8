package io.parley.console.page;

import io.parley.FailedMessage;
import io.parley.FailureFilter;
import io.parley.console.security.Problem;
import io.parley.console.text.Links;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A filter of failures, as the fields of a request. */
public final class FilterFields {
    public static final List<String> NAMES = List.of("queue", "cause", "state", "until");

    private FilterFields() {}

    /** A field that is missing leaves nothing out. */
    public static FailureFilter read(Function<String, @Nullable String> fields) {
        String state = fields.apply("state");
        String until = fields.apply("until");
        return new FailureFilter(
                fields.apply("queue"),
                fields.apply("cause"),
                state == null ? null : ListQuery.constant(FailedMessage.State.class, state),
                until == null ? null : time(until));
    }

    /** A path with the filter as its parameters. */
    public static String link(String path, FailureFilter filter) {
        return Links.to(
                path,
                "queue",
                filter.queue(),
                "cause",
                filter.cause(),
                "state",
                filter.state(),
                "until",
                filter.until());
    }

    private static Instant time(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw new Problem.Raised(400, "'until' must be a time such as 2030-01-31T12:00:00Z.");
        }
    }
}
