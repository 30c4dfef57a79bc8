package io.parley.demo.scenario;

import io.parley.demo.server.ProcessWait;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Inserts the same sales under a synchronous and an asynchronous trigger, and checks that both do the same work. */
final class TriggerScenario implements Scenario {
    private static final int SALES = 10;

    @Override
    public void run(Stage stage) throws Exception {
        Examples examples = stage.examples();
        stage.say("Each sale needs slow follow-up work: a score against 90,000 pairs of past prices.");
        // The first of each kind pays for compiling its statements.
        insert(examples, "SYNCHRONOUS", 0);
        score(examples, insert(examples, "ASYNCHRONOUS", 0));

        List<JsonObject> waited = insertAll(stage, "SYNCHRONOUS", "does the work itself");
        List<JsonObject> sent = insertAll(stage, "ASYNCHRONOUS", "inserts into the outbox");
        for (int i = 0; i < SALES; i++) {
            if (!waited.get(i).containsKey("score") || sent.get(i).containsKey("score")) {
                throw new IllegalStateException("Only the first should have waited: " + waited.get(i) + sent.get(i));
            }
            if (score(examples, sent.get(i)) != waited.get(i).getInt("score")) {
                throw new IllegalStateException("The scores of sale " + i + " differ");
            }
        }
        stage.say("A service program has since given those sales the same scores.");
    }

    private static List<JsonObject> insertAll(Stage stage, String mode, String how) throws Exception {
        List<JsonObject> inserted = new ArrayList<>();
        for (int i = 1; i <= SALES; i++) {
            inserted.add(insert(stage.examples(), mode, i));
        }
        double millis = inserted.stream()
                        .mapToLong(sale -> sale.getJsonNumber("micros").longValue())
                        .sum()
                / 1000.0;
        stage.say(String.format(
                Locale.ROOT,
                "  %-12s trigger, which %-24s %d inserts in %7.1f ms",
                mode.toLowerCase(Locale.ROOT),
                how + ":",
                SALES,
                millis));
        return inserted;
    }

    private static JsonObject insert(Examples examples, String mode, int number) throws Exception {
        JsonObject sale = Json.createObjectBuilder()
                .add("mode", mode)
                .add("customer", "customer " + number % 3)
                .add("cents", 100 + 250 * number)
                .build();
        return examples.post("trigger", sale).asJsonObject();
    }

    private static int score(Examples examples, JsonObject sale) throws Exception {
        String resource = "trigger/" + sale.getString("id");
        ProcessWait.await(
                "the score of " + resource,
                () -> examples.get(resource).asJsonObject().containsKey("score"));
        return examples.get(resource).asJsonObject().getInt("score");
    }
}
