package io.parley.it.examples;

import static org.assertj.core.api.Assertions.assertThatCode;

import io.parley.demo.scenario.Scenario;
import io.parley.it.app.InWildFly;
import io.parley.it.harness.TestStage;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Leased calls across a kill. The scenario checks the bank's ledger itself. */
@InWildFly
@Tag("long")
class PayoutsIT {
    @Test
    void eachPayoutIsMadeOnceThoughTheServerIsKilledDuringACall() throws Exception {
        try (var stage = new TestStage()) {
            assertThatCode(() -> Scenario.named("payouts").run(stage)).doesNotThrowAnyException();
        }
    }
}
