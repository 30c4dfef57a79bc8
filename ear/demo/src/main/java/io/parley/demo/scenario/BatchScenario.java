package io.parley.demo.scenario;

import io.parley.demo.server.ProcessWait;
import jakarta.json.Json;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Locale;

/** Lets readings collect, starts the timer, and checks that its batches add up to them. */
final class BatchScenario implements Scenario {
    private static final int READINGS = 250;
    private static final int METERS = 7;
    private static final List<Integer> BATCHES = List.of(100, 100, 50);

    @Override
    public void run(Stage stage) throws Exception {
        Examples examples = stage.examples();
        JsonArrayBuilder readings = Json.createArrayBuilder();
        for (int i = 1; i <= READINGS; i++) {
            readings.add(Json.createObjectBuilder()
                    .add("meter", "meter " + i % METERS)
                    .add("wattHours", i));
        }
        examples.post("batch/readings", readings.build());
        int waiting = examples.get("batch").asJsonObject().getInt("waiting");
        stage.say("The queue's activation is off, so " + waiting + " readings from " + METERS + " meters wait in it.");

        stage.say("Now a timer takes up to 100 in each transaction.");
        examples.post("batch/timer", JsonValue.EMPTY_JSON_OBJECT);
        ProcessWait.await(
                "the batches",
                () -> batches(examples).stream()
                                .mapToInt(batch -> batch.getInt("readings"))
                                .sum()
                        >= READINGS);
        List<JsonObject> batches = batches(examples);
        batches.forEach(batch -> stage.say(String.format(
                Locale.ROOT, "  %3d readings, %,6d Wh", batch.getInt("readings"), batch.getInt("wattHours"))));
        if (waiting != READINGS
                || !batches.stream()
                        .map(batch -> batch.getInt("readings"))
                        .toList()
                        .equals(BATCHES)
                || batches.stream().mapToInt(batch -> batch.getInt("wattHours")).sum()
                        != READINGS * (READINGS + 1) / 2) {
            throw new IllegalStateException(waiting + " readings waited, and the batches are " + batches);
        }
        stage.say("Every reading was counted once.");
    }

    private static List<JsonObject> batches(Examples examples) throws Exception {
        return examples.get("batch").asJsonObject().getJsonArray("batches").getValuesAs(JsonObject.class);
    }
}
