package io.parley.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.demo.server.Patience;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.PrivatePostgres;
import io.parley.torture.check.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A short run, with one server on each database and one fault of each kind. */
@Tag("postgresql-only")
class TortureIT {
    private static final Plan PLAN = new Plan(
            1, Duration.ofSeconds(10), Duration.ofMinutes(10), 0, 0, Duration.ofMillis(500), 1, true, Set.of());
    private static final int WITH_DEFECTS = 2500;

    @Test
    void nothingIsLostUntilDefectsArePlantedInTheEngine() throws Exception {
        assumeTrue(PostgresCluster.isAvailable() && PrivatePostgres.binaries().isPresent(), "It needs initdb");
        Path result = Path.of("torture.json").toAbsolutePath();
        Torture.onRig(PLAN, rig -> {
            Torture.run(rig, PLAN, result);
            assertThat(result).content().contains("\"lost\":0,\"duplicated\":0,\"reordered\":0,\"stranded\":0");

            rig.plant(Set.of(Defect.LOSE, Defect.REPEAT, Defect.SWAP));
            long before = rig.total("handled");
            try (var run = new Run(rig, PLAN)) {
                Patience.await("some traffic", () -> rig.total("handled") > before + WITH_DEFECTS);
                run.drainMessages();
                assertThat(run.check().findings())
                        .map(Verdict.Finding::kind)
                        .contains(Verdict.Kind.LOST, Verdict.Kind.DUPLICATED, Verdict.Kind.REORDERED);
            }
        });
    }
}
