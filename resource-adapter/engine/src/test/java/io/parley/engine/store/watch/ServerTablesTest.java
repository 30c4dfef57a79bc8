package io.parley.engine.store.watch;

import static java.util.UUID.randomUUID;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.conformance.Conformance;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.ServerReport.Hold;
import io.parley.engine.model.ServerReport.Identity;
import io.parley.engine.model.ServerReport.Passing;
import io.parley.engine.model.ServerReport.Peer;
import io.parley.engine.model.ServerReport.Reading;
import io.parley.engine.model.ServerReport.Refused;
import io.parley.engine.model.ServerReport.Task;
import io.parley.engine.model.Stall;
import java.util.List;
import org.junit.jupiter.api.Test;

class ServerTablesTest extends Conformance {
    private static final long NOW = 1_000_000;

    @Test
    void anotherServerReadsEveryListOfAReportAsItWasWritten() {
        var report = new ServerReport(
                new Identity(randomUUID(), "one", 1, 2, null),
                List.of(new Reading(1, "Program", 2, 3, 4, 5, 6, 7, 8)),
                List.of(new Task(1, 2, "Program", 3), new Task(4, 5, "Other", 6)),
                List.of(new Hold(1, randomUUID(), "thread", 2)),
                List.of(new Peer(1, "far:4022", true, randomUUID(), false, 2, "who", 3, 4, 5, 6, 7, 8, true, false)),
                List.of(new Passing(randomUUID(), true, "From", "To", randomUUID(), null, "next:4022", 1, 2, 3, 4)),
                List.of(new Refused(1, "reason", "far:4022", 2)),
                List.of(new Stall(Stall.Kind.WORK_HUNG, 1, "subject", "cause", 2)));

        List<ServerReport> read = platform.rolledBack(() -> engine.store().inTransaction(transaction -> {
            var tables = new ServerTables(transaction.sql(), true);
            tables.write(report, NOW);
            return tables.others(randomUUID(), NOW);
        }));

        assertThat(read).containsExactly(report);
    }
}
