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
import org.junit.jupiter.params.provider.CsvSource;

/** The order example in each other host, as {@code mvn -Pdemo} runs it, and so each install script. */
@Tag("long")
@Timeout(600)
class DemoIT {
    @ParameterizedTest
    @CsvSource({"payara, derby", "payara, mariadb", "liberty, derby", "liberty, mariadb", "spring, derby"})
    void everyOrderIsHandledExactlyOnce(String host, String database) {
        assumeTrue(DatabaseKind.named(database).isAvailable());

        try (var stage = new OtherHostStage(Distribution.ofBuild(), host, database, Ports.free())) {
            assertThatNoException().isThrownBy(() -> Scenario.named("orders").run(stage));
        }
    }
}
