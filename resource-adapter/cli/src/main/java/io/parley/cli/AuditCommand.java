package io.parley.cli;

import io.parley.AuditEntry;
import io.parley.cli.access.Operations;
import io.parley.cli.output.ResultBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "audit", description = "Shows what operators have done to the broker, newest first.")
final class AuditCommand extends ListingCommand {
    @Option(
            names = "--text",
            paramLabel = "WORD",
            description = "Only entries whose user, address or action holds this.")
    private String text = "";

    AuditCommand() {
        super(100);
    }

    @Override
    int run(Operations broker) {
        print(new ResultBuilder<>(broker.audit(text, max))
                .column("start_time", AuditEntry::startedAt)
                .column("user", AuditEntry::user)
                .column("address", AuditEntry::address)
                .column("action", AuditEntry::action)
                .column("affected", AuditEntry::affected)
                .column("finished", AuditEntry::finished)
                .column("original_id", entry -> entry.keptOriginal() ? entry.id() : null)
                .build());
        return 0;
    }
}
