package io.parley.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.demo.server.ProcessWait;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.PrivatePostgres;
import io.parley.torture.check.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Short runs. */
@Tag("postgresql-only")
class TortureIT {
    private static final long SEED = 7384;

    private static final int MESSAGES_WITH_DEFECTS = 5000;

    @BeforeAll
    static void needOwnPostgres() {
        assumeTrue(PostgresCluster.isAvailable() && PrivatePostgres.binaries().isPresent(), "It needs initdb");
    }

    @Test
    void nothingIsLostUnderOneFaultOfEachKind() throws Exception {
        Plan plan = plan(2);
        Path result = Path.of("torture.json").toAbsolutePath();
        Torture.onRig(plan, rig -> {
            Torture.run(rig, plan, result);
            assertThat(result).content().contains("\"lost\":0,\"duplicated\":0,\"reordered\":0,\"stranded\":0");
            assertThat(rig.nodes())
                    .as("a deployment has waited for its database")
                    .anyMatch(node -> node.waitsForDatabase() > 0);
        });
    }

    @Test
    @Tag("long")
    void defectsThatArePlantedInTheEngineAreFound() throws Exception {
        Plan plan = plan(1, Defect.values());
        Torture.onRig(plan, rig -> {
            try (var run = new Run(rig, plan)) {
                ProcessWait.await("some traffic", () -> rig.total("handled") > MESSAGES_WITH_DEFECTS);
                run.drainMessages();
                Verdict verdict = run.check();
                assertThat(verdict.findings()).map(Verdict.Finding::kind).contains(Verdict.Kind.values());
                // Channels have not had time to close, so look for a side that was not ended after its EndDialog.
                assertThat(verdict.findings()).anyMatch(found -> found.detail().endsWith("DISCONNECTED_INBOUND"));
            }
        });
    }

    private static Plan plan(int cluster, Defect... defects) {
        Duration brief = Duration.ofMillis(300);
        return new Plan(
                SEED,
                brief,
                Duration.ofMinutes(15),
                0,
                0,
                brief,
                DatabaseKind.POSTGRESQL,
                cluster,
                true,
                Set.of(defects));
    }
}
