package io.parley.cli;

import io.parley.FailureGroup;
import io.parley.cli.access.Operations;
import io.parley.cli.output.ResultBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "failures", description = "Counts failing messages and dead letters by queue and cause.")
final class FailuresCommand extends OperatorCommand {
    @Parameters(arity = "0..1", paramLabel = "QUEUE", description = "The queue; else all.")
    private @Nullable String queue;

    @Mixin
    private final FilterOptions options = new FilterOptions();

    @Override
    int run(Operations broker) {
        print(new ResultBuilder<>(broker.failureGroups(options.filter(queue)))
                .column("queue", FailureGroup::queue)
                .column("cause", FailureGroup::cause)
                .column("failing", FailureGroup::failing)
                .column("dead_letters", FailureGroup::deadLetters)
                .column("first_time", FailureGroup::first)
                .column("last_time", FailureGroup::last)
                .build());
        return 0;
    }

    @Override
    boolean onlyLooks() {
        return true;
    }
}
