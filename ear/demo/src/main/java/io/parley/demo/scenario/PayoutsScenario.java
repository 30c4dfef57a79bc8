package io.parley.demo.scenario;

import io.parley.demo.server.ProcessWait;
import io.parley.demo.server.Server;
import jakarta.json.Json;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;

/** Kills the server while the bank has a call, and checks in the bank's own ledger that each payout was made once. */
final class PayoutsScenario implements Scenario {
    private static final int PAYOUTS = 30;
    private static final int PAYEES = 10;
    private static final int UNANSWERED = 12;

    @Override
    public void run(Stage stage) throws Exception {
        try (var bank = new MockBank(UNANSWERED)) {
            Server server = stage.startServer("payouts", Map.of("payouts.bank", bank.address()));
            stage.say(PAYOUTS + " payouts go to a bank that allows " + MockBank.CALLS_PER_SECOND + " calls a second.");
            new Examples(server.setup()).post("payouts", payouts());

            ProcessWait.await("the bank's calls", () -> bank.ledger().size() >= UNANSWERED);
            server.kill();
            stage.say("The bank has booked " + bank.ledger().get(UNANSWERED - 1).payout()
                    + " and not yet answered. The server has been killed, and starts again.");
            server.start();

            var examples = new Examples(server.setup());
            ProcessWait.await("all receipts", () -> receipts(examples).size() >= PAYOUTS);
            verify(stage, bank, receipts(examples));
            count(stage, examples);
            erase(stage, examples);
        }
    }

    private static void verify(Stage stage, MockBank bank, List<String> receipts) {
        List<MockBank.Booking> ledger = bank.ledger();
        long different =
                ledger.stream().map(MockBank.Booking::payout).distinct().count();
        stage.say("  Bookings in the bank's ledger: " + ledger.size() + ", for " + different + " different payouts"
                + "\n  Found there after the kill, and not paid again: " + bank.found()
                + "\n  Calls refused as too fast: " + bank.refused());
        List<String> booked = ledger.stream()
                .map(line -> line.payout() + " " + line.number())
                .sorted()
                .toList();
        if (ledger.size() != PAYOUTS || different != PAYOUTS || bank.found() == 0 || !booked.equals(receipts)) {
            throw new IllegalStateException("The bank has booked " + booked + ", and the receipts are " + receipts);
        }
        stage.say("Each payout was made once, and has one receipt.");
    }

    private static void count(Stage stage, Examples examples) throws Exception {
        int asked = examples.get("payouts/tally").asJsonObject().getInt("payouts");
        examples.post("payouts/days", JsonValue.EMPTY_JSON_OBJECT);
        ProcessWait.await(
                "the day's tally of " + PAYOUTS,
                () -> examples.get("payouts/days").asJsonArray().getValuesAs(JsonObject.class).stream()
                        .anyMatch(day -> day.getInt("payouts") == PAYOUTS));
        if (asked != PAYOUTS) {
            throw new IllegalStateException("The bookkeeper counts " + asked + " payouts, and not " + PAYOUTS);
        }
        stage.say("The bookkeeper counts " + asked + " on request, and the same when its schedule is fired by hand.");
    }

    /** The payee's reminders were cancelled with each payout, so only the topic's history is left to erase. */
    private static void erase(Stage stage, Examples examples) throws Exception {
        int erased = examples.post("payouts/erasures/payee-0", JsonValue.EMPTY_JSON_OBJECT)
                .asJsonObject()
                .getInt("messages");
        if (erased != PAYOUTS / PAYEES) {
            throw new IllegalStateException(erased + " messages about payee-0 were left, and not " + PAYOUTS / PAYEES);
        }
        stage.say("One payee asks to be forgotten: " + erased + " messages are erased from the topic's history.");
    }

    private static JsonValue payouts() {
        JsonArrayBuilder payouts = Json.createArrayBuilder();
        for (int i = 0; i < PAYOUTS; i++) {
            payouts.add(Json.createObjectBuilder()
                    .add("id", "P-" + i)
                    .add("payee", "payee-" + i % PAYEES)
                    .add("cents", 100 + i));
        }
        return payouts.build();
    }

    private static List<String> receipts(Examples examples) throws Exception {
        return examples.get("payouts").asJsonArray().getValuesAs(JsonObject.class).stream()
                .map(receipt -> receipt.getString("payout") + " " + receipt.getString("booking"))
                .sorted()
                .toList();
    }
}
