package io.parley.cli;

import io.parley.engine.admin.watch.FailureSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Acts on failing messages and dead letters, all or none. */
abstract class FailureCommand extends OperatorCommand {
    private static final int MOST = 10_000;

    @Parameters(paramLabel = "ID", converter = Ids.class, description = "As diagnose and peek --failed show them.")
    private List<UUID> ids = new ArrayList<>();

    @Option(
            names = "--all",
            paramLabel = "QUEUE",
            description = "All that peek --failed lists for this queue, up to 10,000 at a time.")
    private @Nullable String queue;

    @Command(name = "retry", description = "Gives failing messages and dead letters a fresh set of attempts.")
    static final class Retry extends FailureCommand {
        @Override
        int run(Operations broker) {
            return act(broker, broker::retry, "Retried");
        }
    }

    @Command(name = "discard", description = "Deletes failing messages and dead letters for good.")
    static final class Discard extends FailureCommand {
        @Override
        int run(Operations broker) {
            return act(broker, broker::discard, "Discarded");
        }
    }

    @Override
    final void check() {
        if (ids.isEmpty() == (queue == null)) {
            throw wrongUsage("Give the ids of messages, or --all with a queue.");
        }
    }

    final int act(Operations broker, Consumer<List<UUID>> action, String verb) {
        List<UUID> chosen = queue == null
                ? ids.stream().distinct().toList()
                : broker.failures(queue, MOST).stream().map(FailureSummary::id).toList();
        if (!chosen.isEmpty()) {
            action.accept(chosen);
        }
        if (queue != null && chosen.size() == MOST) {
            streams().report("There may be more; run the command again.");
        }
        return done(
                verb + " " + chosen.size() + (chosen.size() == 1 ? " message." : " messages."),
                verb.toLowerCase(Locale.ROOT),
                chosen.size());
    }

    @Override
    final boolean onlyLooks() {
        return false;
    }
}
