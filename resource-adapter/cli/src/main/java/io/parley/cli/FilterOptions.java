package io.parley.cli;

import io.parley.FailedMessage;
import io.parley.FailureFilter;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What narrows a command to some of the failures. */
final class FilterOptions {
    @Option(names = "--cause", paramLabel = "TEXT", description = "Those with this cause, as failures shows it.")
    private @Nullable String cause;

    @Option(names = "--state", paramLabel = "STATE", description = "Those in this state: ${COMPLETION-CANDIDATES}.")
    private FailedMessage.@Nullable State state;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description = "Those that last failed by this time, such as 2030-01-31T12:00:00Z.")
    private @Nullable Instant until;

    FailureFilter filter(@Nullable String queue) {
        return new FailureFilter(queue, cause, state, until);
    }
}
