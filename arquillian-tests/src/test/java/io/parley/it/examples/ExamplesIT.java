package io.parley.it.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.demo.scenario.Examples;
import io.parley.demo.scenario.Scenario;
import io.parley.demo.server.ProcessWait;
import io.parley.it.app.InWildFly;
import io.parley.it.harness.Chromium;
import io.parley.it.harness.ServerLog;
import io.parley.it.harness.SharedServer;
import io.parley.it.harness.TestStage;
import jakarta.json.Json;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The examples' EAR, through the scenarios of the demo. Each scenario checks the application's tables itself. */
@InWildFly
class ExamplesIT {
    private static TestStage stage;

    @BeforeAll
    static void open() {
        stage = new TestStage();
    }

    @AfterAll
    static void close() throws IOException {
        stage.close();
    }

    @Test
    void everyOrderIsHandledOnceThoughOneFailsFirst() throws Exception {
        ServerLog log = ServerLog.fromNow(SharedServer.setup());
        Scenario.named("orders").run(stage);

        assertThat(log.lines())
                .filteredOn(line -> line.contains("credit: FAILS"))
                .hasSize(1);
        assertThat(log.lines())
                .filteredOn(line -> line.contains("approved at attempt 2"))
                .hasSize(1);
        assertThat(stage.examples().get("orders").asJsonArray()).hasSize(5);
    }

    @Test
    void theConsoleInTheEarOpensToAGeneratedPasswordAndFindsThePoolLargeEnough() throws Exception {
        stage.examples();
        try (var browser = new Chromium()) {
            browser.signIn(SharedServer.setup(), "demo", SharedServer.setup().addUser("demo", "parley-admin"));
            browser.open("?findings=all");

            browser.sees("#queues", "Stock");
            browser.sees("h1", "stuck");
            assertThat(browser.texts(".findings li")).noneMatch(finding -> finding.contains("its pool has"));
            browser.open("api/diagnose");
            assertThat(browser.texts("body").get(0)).contains("[").doesNotContain("POOL_TOO_SMALL");
        }
    }

    @Test
    void theOrdersResourceRefusesWhatMakesNoSense() throws Exception {
        Examples examples = stage.examples();
        var nothing = Json.createObjectBuilder()
                .add("customer", "Ada")
                .add("item", "teapot")
                .add("quantity", 0)
                .add("cents", 1)
                .build();

        assertThatThrownBy(() -> examples.post("orders", nothing))
                .hasMessageContaining("answered 400")
                .hasMessageContaining("quantity");
        assertThatThrownBy(() -> examples.get("orders/unknown")).hasMessageContaining("answered 404");
    }

    @Test
    void anAsynchronousTriggerDoesTheSameWorkAfterTheCommit() throws Exception {
        Scenario.named("trigger").run(stage);

        var sale = Json.createObjectBuilder()
                .add("mode", "ASYNCHRONOUS")
                .add("customer", "O'Hara")
                .add("cents", 20)
                .build();
        String id = stage.examples().post("trigger", sale).asJsonObject().getString("id");
        ProcessWait.await(
                "the score",
                () -> stage.examples().get("trigger/" + id).asJsonObject().containsKey("score"));
        assertThat(stage.examples().get("trigger/" + id).asJsonObject().getInt("score"))
                .as("10 + 10, 10 + 20 and 20 + 10")
                .isEqualTo(3);
    }

    @Test
    void aPoisonJobIsParkedWhileTheRestFlowAndIsDoneAfterTheFix() throws Exception {
        ServerLog log = ServerLog.fromNow(SharedServer.setup());

        Scenario.named("worker").run(stage);

        assertThat(log.lines()).filteredOn(line -> line.contains("PRLY0010")).hasSize(3);
        assertThat(log.lines()).as("a value from the body").noneMatch(line -> line.contains("CHF"));
        assertThat(stage.examples().get("worker").asJsonObject().getJsonArray("alerts"))
                .isEmpty();
    }

    @Test
    void eachDeskGetsThePricesThatItAskedFor() throws Exception {
        Scenario.named("broadcast").run(stage);

        assertThat(stage.examples().get("broadcast").asJsonArray()).hasSize(40);
    }

    @Test
    void aTimerDrainsInBatchesWhatHasCollected() throws Exception {
        Scenario.named("batch").run(stage);

        assertThat(stage.examples().get("batch").asJsonObject().getInt("waiting"))
                .isZero();
    }
}
