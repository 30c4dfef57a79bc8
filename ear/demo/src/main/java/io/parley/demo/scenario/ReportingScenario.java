package io.parley.demo.scenario;

import io.parley.demo.server.Ports;
import io.parley.demo.server.ProcessWait;
import io.parley.demo.server.Server;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;

/**
 * Copies rows from one server to another, which is killed on the way.
 *
 * @param rows a multiple of 20
 */
public record ReportingScenario(int rows) implements Scenario {
    private static final long PAUSE_MILLIS = 1000;

    @Override
    public void run(Stage stage) throws Exception {
        // Two orders make five rows, and a quarter of them come while the reporting server is down.
        int firstOrders = rows / 10 * 3;
        int laterOrders = rows / 10;
        var production = new Examples(start(stage, "Production").setup());
        Server reportingServer = start(stage, "Reporting");
        var reporting = new Examples(reportingServer.setup());
        stage.say("Each server makes a certificate and imports the other's: mutual TLS, and full dialog security.");
        JsonValue productionIdentity = production.post("reporting/identity", JsonValue.EMPTY_JSON_OBJECT);
        production.post("reporting/peer", reporting.post("reporting/identity", JsonValue.EMPTY_JSON_OBJECT));
        reporting.post("reporting/peer", productionIdentity);

        stage.say(String.format(
                Locale.ROOT,
                "Production takes %,d orders, and sends three tables in batches of 2,500 rows.",
                firstOrders));
        production.post("reporting/orders", orders(firstOrders, 100));
        var exporting = new FutureTask<>(() -> export(production));
        new Thread(exporting, "export").start();
        ProcessWait.await("the first rows to be copied", () -> total(progress(reporting), "rows", "COPIED") > 0);
        reportingServer.kill();
        stage.say("The reporting server has been killed.");
        exporting.get();

        stage.say(String.format(
                Locale.ROOT,
                "Production goes on: %,d more orders, and a refund that the reporting tables will refuse.",
                laterOrders));
        production.post("reporting/orders", orders(laterOrders, 100));
        export(production);
        production.post("reporting/orders", orders(1, -100));
        export(production);
        ProcessWait.await(
                "the status", () -> !progress(production).getString("waiting").isEmpty());
        JsonObject meanwhile = progress(production);
        stage.say("  Source rows: " + meanwhile.get("rows") + "\n  Why they wait: " + meanwhile.getString("waiting"));

        stage.say("The reporting server starts again. Production retries within a minute.");
        reportingServer.start();
        ProcessWait.await("all replies", () -> {
            Thread.sleep(PAUSE_MILLIS);
            return total(progress(production), "rows", "QUEUED") == 0;
        });
        verify(stage, production, new Examples(reportingServer.setup()));
    }

    private void verify(Stage stage, Examples production, Examples reporting) throws Exception {
        JsonObject source = progress(production);
        JsonObject copy = progress(reporting);
        long distinct = reporting.get("reporting/distinct").asJsonObject().getInt("rows");
        stage.say("  Source rows: " + source.get("rows") + "\n  Copies: " + total(copy, "rows", "COPIED")
                + ", of which different: " + distinct);
        boolean once = total(source, "rows", "SENT") == rows
                && total(copy, "rows", "COPIED") == rows
                && distinct == rows
                && total(source, "cents", "SENT") == total(copy, "cents", "COPIED");
        if (!once || total(source, "rows", "FAILED") != 2) {
            throw new IllegalStateException("The tables differ: " + source + " " + copy);
        }
        stage.say(String.format(
                Locale.ROOT, "All %,d rows are there exactly once, and the refund's two are marked as failed.", rows));
    }

    private static Server start(Stage stage, String role) throws Exception {
        return stage.startServer(
                role.toLowerCase(Locale.ROOT),
                Map.of(
                        "reporting.role",
                        role,
                        "parley.listenerPort",
                        Integer.toString(Ports.free()),
                        "parley.keyStore",
                        "parley.p12",
                        "parley.keyStorePassword",
                        UUID.randomUUID().toString()));
    }

    private static JsonValue export(Examples production) throws Exception {
        return production.post("reporting/export", JsonValue.EMPTY_JSON_OBJECT);
    }

    private static JsonObject orders(int count, long cents) {
        return Json.createObjectBuilder()
                .add("count", count)
                .add("cents", cents)
                .build();
    }

    private static JsonObject progress(Examples server) throws Exception {
        return server.get("reporting").asJsonObject();
    }

    private static long total(JsonObject progress, String kind, String state) {
        JsonObject totals = progress.getJsonObject(kind);
        return totals.containsKey(state) ? totals.getJsonNumber(state).longValue() : 0;
    }
}
