package io.parley.demo.scenario;

import io.parley.demo.server.ProcessWait;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Places orders, of which one fails once, and checks that each step of each was done exactly once. */
final class OrdersScenario implements Scenario {
    private static final List<String> STEPS = List.of("completed", "credit", "placed", "stock");
    private static final List<Order> ORDERS = List.of(
            new Order("Ada", "teapot", 1, 2_500, "CONFIRMED"),
            new Order("Murphy", "umbrella", 2, 3_800, "CONFIRMED"),
            new Order("Bao", "brick", 5_000, 90_000, "REFUSED"),
            new Order("Chidi", "piano", 1, 780_000, "REFUSED"),
            new Order("Dagny", "lamp", 3, 11_700, "CONFIRMED"));

    record Order(String customer, String item, int quantity, long cents, String outcome) {
        JsonObject json() {
            return Json.createObjectBuilder()
                    .add("customer", customer)
                    .add("item", item)
                    .add("quantity", quantity)
                    .add("cents", cents)
                    .build();
        }
    }

    @Override
    public void run(Stage stage) throws Exception {
        Examples examples = stage.examples();
        stage.say("Each order is saved with JPA and opens dialogs to Stock and Credit, in one transaction.");
        stage.say("Murphy's payment will fail once, after it has written its row and sent its reply.");
        Map<String, Order> placed = new LinkedHashMap<>();
        for (Order order : ORDERS) {
            placed.put(examples.post("orders", order.json()).asJsonObject().getString("number"), order);
        }
        for (String number : placed.keySet()) {
            ProcessWait.await(
                    "order " + number,
                    () -> !show(examples, number).getString("status").equals("PLACED"));
        }
        stage.say("The application's tables now hold:");
        for (var order : placed.entrySet()) {
            JsonObject stored = show(examples, order.getKey());
            stage.say(String.format(
                    Locale.ROOT,
                    "  %.8s  %-7s %-10s %s",
                    order.getKey(),
                    order.getValue().customer(),
                    stored.getString("status"),
                    steps(stored)));
            verify(order.getValue(), stored);
        }
        stage.say("Every order was handled exactly once. See them at " + examples.uri("orders"));
    }

    static void verify(Order order, JsonObject stored) {
        if (!steps(stored).stream().sorted().toList().equals(STEPS)) {
            throw new IllegalStateException("This order was not handled exactly once: " + stored);
        }
        if (!stored.getString("status").equals(order.outcome())) {
            throw new IllegalStateException("This order should be " + order.outcome() + ": " + stored);
        }
    }

    private static List<String> steps(JsonObject stored) {
        return stored.getJsonArray("steps").getValuesAs(JsonString::getString);
    }

    private static JsonObject show(Examples examples, String number) throws Exception {
        return examples.get("orders/" + number).asJsonObject();
    }
}
