package io.parley.cli;

import io.parley.DialogSelector;
import io.parley.EndedDialogs;
import io.parley.cli.access.Operations;
import io.parley.cli.output.ResultBuilder;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "end",
        description = "Ends the sides that dialogs lists. A peer that is still conversing gets an Error.")
final class EndCommand extends OperatorCommand {
    private static final int REPORT_EVERY = 1000;

    @Mixin
    private DialogOptions options = new DialogOptions();

    @Option(names = "--dry-run", description = "Only counts them.")
    private boolean dryRun;

    private long reported;

    @Override
    void check() {
        if (options.selector().equals(DialogSelector.ALL)) {
            throw wrongUsage(
                    "Say which dialogs to end: by id, --service, --far-service, --state, --half-ended or --older-than.");
        }
    }

    @Override
    int run(Operations broker) {
        EndedDialogs result = broker.endDialogs(options.selector(), dryRun, this::progress);
        print(new ResultBuilder<>(List.of(result))
                .column(dryRun ? "would_end" : "ended", EndedDialogs::ended)
                .column("with_error", EndedDialogs::withError)
                .column("with_messages", EndedDialogs::withMessages)
                .column("left", EndedDialogs::left)
                .build());
        return 0;
    }

    /** Even a dry run takes a transaction for each side, since one for all could time out. */
    @Override
    boolean onlyLooks() {
        return false;
    }

    private void progress(long count) {
        if (count >= reported + REPORT_EVERY) {
            reported = count;
            streams().report((dryRun ? "Counted " : "Ended ") + count + " so far.");
        }
    }
}
