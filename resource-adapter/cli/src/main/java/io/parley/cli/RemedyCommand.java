package io.parley.cli;

import io.parley.BrokerException;
import io.parley.FailureFilter;
import io.parley.cli.access.Operations;
import io.parley.cli.output.ProgressReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Acts on failing messages and dead letters: on those that are named, all or none, or on a filter's, in batches. */
abstract class RemedyCommand extends OperatorCommand {
    @Parameters(paramLabel = "ID", converter = Ids.class, description = "As diagnose and peek --failed show them.")
    List<UUID> ids = new ArrayList<>();

    @Option(names = "--all", paramLabel = "QUEUE", description = "All failures of this queue.")
    private @Nullable String queue;

    @Mixin
    private final FilterOptions options = new FilterOptions();

    @Command(name = "retry", description = "Gives failing messages and dead letters a fresh set of attempts.")
    static final class Retry extends RemedyCommand {
        @Option(
                names = "--body",
                paramLabel = "FILE",
                description = "A corrected body for one message. The audit keeps the original.")
        private @Nullable Path body;

        @Override
        void check() {
            super.check();
            if (body != null && ids.size() != 1) {
                throw wrongUsage("Give --body with the id of one message.");
            }
        }

        @Override
        int run(Operations broker) {
            Path file = body;
            return act(
                    file == null ? broker::retry : one -> broker.retry(one.get(0), read(file)),
                    broker::retryAll,
                    "Retried");
        }

        private static byte[] read(Path file) {
            try {
                return Files.readAllBytes(file);
            } catch (IOException e) {
                throw new BrokerException("The body could not be read from " + file + " (" + e + ").", e);
            }
        }
    }

    @Command(name = "discard", description = "Deletes failing messages and dead letters for good.")
    static final class Discard extends RemedyCommand {
        @Override
        int run(Operations broker) {
            return act(broker::discard, broker::discardAll, "Discarded");
        }
    }

    @Override
    void check() {
        if (ids.isEmpty() == options.filter(queue).equals(FailureFilter.ALL)) {
            throw wrongUsage("Give the ids of messages, or --all with a queue, --cause, --state or --until.");
        }
    }

    final int act(Consumer<List<UUID>> named, ToLongBiFunction<FailureFilter, LongConsumer> filtered, String verb) {
        List<UUID> chosen = ids.stream().distinct().toList();
        long count = chosen.size();
        if (chosen.isEmpty()) {
            count = filtered.applyAsLong(options.filter(queue), new ProgressReport(streams(), verb));
        } else {
            named.accept(chosen);
        }
        return done(
                verb + " " + count + (count == 1 ? " message." : " messages."), verb.toLowerCase(Locale.ROOT), count);
    }

    @Override
    final boolean onlyLooks() {
        return false;
    }
}
