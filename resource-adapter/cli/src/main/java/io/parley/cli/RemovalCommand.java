package io.parley.cli;

import java.util.concurrent.TimeUnit;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Deletes messages for good, in batches. */
abstract class RemovalCommand extends OperatorCommand {
    private static final long REPORT_EVERY_NANOS = TimeUnit.SECONDS.toNanos(2);

    @Option(names = "--dry-run", description = "Only counts them.")
    boolean dryRun;

    private long reportedAt = System.nanoTime();

    @Command(name = "purge", description = "Deletes all messages of a queue for good.")
    static final class Purge extends RemovalCommand {
        @Parameters(paramLabel = "QUEUE", description = "The queue.")
        private String queue = "";

        @Override
        int run(Operations broker) {
            return finished("purge", broker.purge(queue, dryRun, this::progress));
        }
    }

    @Command(name = "erase", description = "Deletes for good the messages that find shows. Their dialogs go on.")
    static final class Erase extends RemovalCommand {
        @ArgGroup(multiplicity = "1")
        private SelectorOptions options = new SelectorOptions();

        @Override
        int run(Operations broker) {
            return finished("erase", broker.erase(options.selector(), dryRun, this::progress));
        }
    }

    final void progress(long count) {
        if (System.nanoTime() - reportedAt >= REPORT_EVERY_NANOS) {
            reportedAt = System.nanoTime();
            streams().report((dryRun ? "Counted " : "Removed ") + count + " so far.");
        }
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
