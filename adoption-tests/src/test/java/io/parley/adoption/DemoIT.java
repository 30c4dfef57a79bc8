package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.demo.OtherHostStage;
import io.parley.demo.scenario.Scenario;
import io.parley.demo.server.Distribution;
import io.parley.demo.server.Ports;
import io.parley.engine.testing.DatabaseKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order example in each other host, as {@code mvn -Pdemo} runs it, and so each install script. */
@Tag("long")
@Timeout(600)
class DemoIT {
    @ParameterizedTest
    @ValueSource(strings = {"payara", "liberty", "spring"})
    void everyOrderIsHandledExactlyOnce(String host) {
        assertOrdersRun(host, "derby");
    }

    @Tag("every-host")
    @ParameterizedTest
    @ValueSource(strings = {"payara", "liberty"})
    void soItIsOnMariaDb(String host) {
        assumeTrue(DatabaseKind.MARIADB.isAvailable());
        assertOrdersRun(host, "mariadb");
    }

    private static void assertOrdersRun(String host, String database) {
        try (var stage = new OtherHostStage(Distribution.ofBuild(), host, database, Ports.free())) {
            assertThatNoException().isThrownBy(() -> Scenario.named("orders").run(stage));
        }
    }
}
