package io.parley.cli;

import io.parley.AuditEntry;
import picocli.CommandLine.Command;

@Command(name = "audit", description = "Shows who has purged or erased messages, and how many, newest first.")
final class AuditCommand extends ListingCommand {
    AuditCommand() {
        super(100);
    }

    @Override
    int run(Operations broker) {
        print(new Table<>(broker.audit(max))
                .column("start_time", AuditEntry::startedAt)
                .column("user", AuditEntry::user)
                .column("action", AuditEntry::action)
                .column("removed", AuditEntry::removed)
                .column("finished", AuditEntry::finished)
                .build());
        return 0;
    }
}
