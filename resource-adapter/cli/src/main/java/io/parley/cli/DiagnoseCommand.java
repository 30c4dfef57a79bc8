package io.parley.cli;

import io.parley.Diagnosis;
import io.parley.cli.access.Operations;
import io.parley.cli.output.Format;
import io.parley.cli.output.ResultBuilder;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "diagnose", description = "Says what is stuck and how to mend it. The exit code is 1 if something is.")
final class DiagnoseCommand extends OperatorCommand {
    @Option(names = "--from", paramLabel = "SERVICE", description = "With --to: only dialogs between these services.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "SERVICE", description = "Their target.")
    private @Nullable String to;

    @Option(names = "--contract", paramLabel = "NAME", description = "Their contract; else any.")
    private @Nullable String contract;

    @Option(
            names = "--dialog",
            paramLabel = "ID",
            converter = Ids.class,
            description = "Only this dialog, by either side's handle or its conversation id.")
    private @Nullable UUID dialog;

    @Override
    void check() {
        if ((from == null) != (to == null) || (contract != null && from == null) || (dialog != null && from != null)) {
            throw wrongUsage("Give --from and --to, perhaps with --contract; or --dialog; or none of them.");
        }
    }

    @Override
    int run(Operations broker) {
        List<Diagnosis> findings = dialog != null
                ? broker.diagnose(dialog)
                : from != null && to != null ? broker.diagnose(from, to, contract) : broker.diagnose();
        long stuck = findings.stream()
                .filter(finding -> finding.severity() == Diagnosis.Severity.STUCK)
                .count();
        if (format() == Format.TABLE) {
            for (Diagnosis finding : findings) {
                say(finding.severity() + " " + finding.code() + ": " + finding.problem());
                say("  Fix: " + finding.remedy());
                say("");
            }
            say((stuck == 0 ? "Nothing is stuck." : "Stuck: " + stuck + ".")
                    + (findings.size() > stuck ? " Warnings: " + (findings.size() - stuck) + "." : ""));
        } else {
            print(new ResultBuilder<>(findings)
                    .column("severity", Diagnosis::severity)
                    .column("code", Diagnosis::code)
                    .column("subject", Diagnosis::subject)
                    .column("problem", Diagnosis::problem)
                    .column("remedy", Diagnosis::remedy)
                    .build());
        }
        return stuck == 0 ? 0 : Parley.FAILED;
    }

    @Override
    boolean onlyLooks() {
        return true;
    }
}
