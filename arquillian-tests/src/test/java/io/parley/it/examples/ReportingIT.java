package io.parley.it.examples;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.parley.demo.scenario.ReportingScenario;
import io.parley.demo.server.ServerSetup;
import io.parley.it.app.InWildFly;
import io.parley.it.harness.Chromium;
import io.parley.it.harness.TestStage;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two servers with full dialog security. The scenario checks the tables of both itself. */
@InWildFly
@Tag("long")
class ReportingIT {
    /** The first export has 18 batches, and the kill comes as soon as one has been copied. */
    private static final int ROWS = 60_000;

    @Test
    void allRowsAreCopiedOnceThoughTheReportingServerIsKilled() throws Exception {
        try (var stage = new TestStage()) {
            assertThatCode(() -> new ReportingScenario(ROWS).run(stage)).doesNotThrowAnyException();
            theMapHasTheDialogsThatTheOtherBrokerBegan(stage.latest());
        }
    }

    private static void theMapHasTheDialogsThatTheOtherBrokerBegan(ServerSetup reporting) throws IOException {
        try (var browser = new Chromium()) {
            browser.signIn(reporting, "viewer", reporting.addUser("viewer", "parley-viewer"));
            browser.open("map");

            eventually(() -> assertThat(browser.texts("svg.map[width] .edge"))
                    .anyMatch(
                            edge -> edge.matches("(?s)//reporting/Source to //reporting/Warehouse\\s+[1-9].* sent.*")));
            assertThat(browser.texts(".box"))
                    .anySatisfy(box -> assertThat(box).contains("//reporting/Source", "routed to TCP://"));
            browser.photograph("map-two-brokers");
        }
    }
}
