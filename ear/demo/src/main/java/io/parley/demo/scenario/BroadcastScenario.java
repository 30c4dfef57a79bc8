package io.parley.demo.scenario;

import io.parley.demo.server.ProcessWait;
import jakarta.json.Json;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Publishes prices, and checks that each desk has got just those that it asked for, each symbol's in order. */
final class BroadcastScenario implements Scenario {
    private static final List<Long> ALL = List.of(101L, 102L, 103L, 104L);
    private static final Map<String, Map<String, List<Long>>> EXPECTED = Map.of(
            "//market/Archive", Map.of("gold", ALL, "tin", ALL, "wheat", ALL, "rice", ALL),
            "//market/Metals", Map.of("gold", ALL, "tin", ALL),
            "//market/Jewellers", Map.of("gold", ALL, "tin", ALL),
            "//market/Bakers", Map.of("wheat", ALL),
            "//market/Night", Map.of("tin", ALL.subList(2, 4), "rice", ALL.subList(2, 4)));

    private record Good(String symbol, String market, String region) {}

    private static final List<Good> GOODS = List.of(
            new Good("gold", "metal", "europe"),
            new Good("tin", "metal", "asia"),
            new Good("wheat", "grain", "europe"),
            new Good("rice", "grain", "asia"));

    @Override
    public void run(Stage stage) throws Exception {
        Examples examples = stage.examples();
        stage.say("Archive subscribes to all prices, Metals and Jewellers to metals, and Bakers to European grain.");
        publish(examples, ALL.subList(0, 2));
        stage.say("After two rounds of prices, Night subscribes to those from Asia.");
        examples.post(
                "broadcast/night-desk",
                Json.createObjectBuilder().add("region", "asia").build());
        publish(examples, ALL.subList(2, 4));

        int count = EXPECTED.values().stream()
                .flatMap(desk -> desk.values().stream())
                .mapToInt(List::size)
                .sum();
        ProcessWait.await(
                count + " prices", () -> examples.get("broadcast").asJsonArray().size() >= count);
        Map<String, Map<String, List<Long>>> seen = new TreeMap<>();
        for (JsonObject price : examples.get("broadcast").asJsonArray().getValuesAs(JsonObject.class)) {
            seen.computeIfAbsent(price.getString("desk"), desk -> new TreeMap<>())
                    .computeIfAbsent(price.getString("symbol"), symbol -> new ArrayList<>())
                    .add(price.getJsonNumber("cents").longValue());
        }
        seen.forEach((desk, prices) -> stage.say(String.format(Locale.ROOT, "  %-19s %s", desk, prices)));
        if (!seen.equals(EXPECTED)) {
            throw new IllegalStateException("The desks should have " + EXPECTED + ", and have " + seen);
        }
        stage.say("Each desk got what it asked for, once, and each symbol's prices in order.");
    }

    private static void publish(Examples examples, List<Long> rounds) throws Exception {
        JsonArrayBuilder prices = Json.createArrayBuilder();
        for (long cents : rounds) {
            GOODS.forEach(good -> prices.add(Json.createObjectBuilder()
                    .add("symbol", good.symbol())
                    .add("market", good.market())
                    .add("region", good.region())
                    .add("cents", cents)));
        }
        examples.post("broadcast/prices", prices.build());
    }
}
