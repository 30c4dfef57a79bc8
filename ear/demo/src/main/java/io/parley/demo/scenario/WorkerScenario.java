package io.parley.demo.scenario;

import io.parley.demo.server.ProcessWait;
import jakarta.json.Json;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Submits jobs of which one is poison, and checks that only its own customer waits for the fix. */
final class WorkerScenario implements Scenario {
    private static final List<String> JOBS = List.of("welcome", "invoice", "thanks");
    private static final Map<String, String> CURRENCIES =
            new TreeMap<>(Map.of("bakery", "EUR", "chalet", "CHF", "garage", "EUR"));

    @Override
    public void run(Stage stage) throws Exception {
        Examples examples = stage.examples();
        stage.say("Three customers each get a letter, an invoice and a letter, over a channel keyed by customer.");
        stage.say("The chalet's invoice is in a currency that the worker does not know.");
        JsonArrayBuilder jobs = Json.createArrayBuilder();
        for (String name : JOBS) {
            CURRENCIES.forEach((customer, currency) -> {
                var job = Json.createObjectBuilder().add("customer", customer).add("name", name);
                jobs.add(name.equals("invoice") ? job.add("currency", currency) : job);
            });
        }
        examples.post("worker/jobs", jobs.build());

        ProcessWait.await("the alert", () -> !list(examples, "alerts").isEmpty());
        JsonObject alert = list(examples, "alerts").get(0);
        stage.say("Alert: job " + alert.getString("messageId") + " is parked. " + alert.getString("reason"));
        expect(stage, Map.of("bakery", JOBS, "chalet", JOBS.subList(0, 1), "garage", JOBS));

        stage.say("The operator adds the currency, and retries the job.");
        examples.post(
                "worker/fixes",
                Json.createObjectBuilder()
                        .add("messageId", alert.getString("messageId"))
                        .add("currency", "CHF")
                        .build());
        expect(stage, Map.of("bakery", JOBS, "chalet", JOBS, "garage", JOBS));
        stage.say("Every job was done once, and each customer's in order.");
    }

    private static void expect(Stage stage, Map<String, List<String>> expected) throws Exception {
        Examples examples = stage.examples();
        int count = expected.values().stream().mapToInt(List::size).sum();
        ProcessWait.await(count + " jobs", () -> list(examples, "done").size() >= count);
        Map<String, List<String>> done = list(examples, "done").stream()
                .collect(Collectors.groupingBy(
                        job -> job.getString("customer"),
                        TreeMap::new,
                        Collectors.mapping(job -> job.getString("name"), Collectors.toList())));
        done.forEach((customer, names) -> stage.say("  " + customer + "  " + names));
        if (!done.equals(expected)) {
            throw new IllegalStateException("The jobs done should be " + expected + ", and are " + done);
        }
    }

    private static List<JsonObject> list(Examples examples, String part) throws Exception {
        return examples.get("worker").asJsonObject().getJsonArray(part).getValuesAs(JsonObject.class);
    }
}
