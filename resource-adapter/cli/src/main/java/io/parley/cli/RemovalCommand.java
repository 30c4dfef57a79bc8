package io.parley.cli;

import io.parley.cli.access.Operations;
import io.parley.cli.output.ProgressReport;
import java.util.function.LongConsumer;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Deletes messages for good, in batches. */
abstract class RemovalCommand extends OperatorCommand {

    @Option(names = "--dry-run", description = "Only counts them.")
    boolean dryRun;

    @Command(name = "purge", description = "Deletes all messages of a queue for good.")
    static final class Purge extends RemovalCommand {
        @Parameters(paramLabel = "QUEUE", description = "The queue.")
        private String queue = "";

        @Override
        int run(Operations broker) {
            return finished("purge", broker.purge(queue, dryRun, progress()));
        }
    }

    @Command(name = "erase", description = "Deletes for good the messages that find shows. Their dialogs go on.")
    static final class Erase extends RemovalCommand {
        @ArgGroup(multiplicity = "1")
        private SelectorOptions options = new SelectorOptions();

        @Override
        int run(Operations broker) {
            return finished("erase", broker.erase(options.selector(), dryRun, progress()));
        }
    }

    final LongConsumer progress() {
        return new ProgressReport(streams(), dryRun ? "Counted" : "Removed");
    }

    final int finished(String verb, long count) {
        String messages = count + (count == 1 ? " message." : " messages.");
        return dryRun
                ? done("Would " + verb + " " + messages, "would_" + verb, count)
                : done(Character.toUpperCase(verb.charAt(0)) + verb.substring(1) + "d " + messages, verb + "d", count);
    }

    /** Even a dry run takes a transaction for each batch, since one for all could time out. */
    @Override
    final boolean onlyLooks() {
        return false;
    }
}
