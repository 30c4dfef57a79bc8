package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.catalog.Export;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A subscription's WHERE. */
class WhereTest extends OneWay {
    private static final Map<String, Map<String, String>> MESSAGES = Map.of(
            "a", Map.of("amount", "1000", "country", "DE"),
            "b", Map.of("amount", "1000.5", "country", "AT", "note", "it's urgent"),
            "c", Map.of("amount", "-7", "country", "de"),
            "d", Map.of("amount", "many", "country", "CH", "note", ""),
            "e", Map.of());

    private static final Map<String, String> MATCHES = Map.ofEntries(
            Map.entry("amount > 1000", "b"),
            Map.entry("amount >= 1000.0", "ab"),
            Map.entry("amount = 1000.00", "a"),
            Map.entry("amount = '1000.00'", ""),
            Map.entry("amount < 0 OR amount <= -8", "c"),
            Map.entry("amount != 1000", "bc"),
            Map.entry("NOT amount > 0", "c"),
            Map.entry("amount > '2'", "d"),
            Map.entry("country <> 'DE'", "bcd"),
            Map.entry("country IN ('DE', 'AT')", "ab"),
            Map.entry("country NOT IN ('DE', 'AT')", "cd"),
            Map.entry("amount IN (-7, 'many')", "cd"),
            Map.entry("note LIKE '%''s u_gent'", "b"),
            Map.entry("country NOT LIKE '[A-C]%'", "ac"),
            Map.entry("note IS NULL", "ace"),
            Map.entry("note IS NOT NULL", "bd"),
            Map.entry("NOT NOT NOT (note IS NOT NULL)", "ace"),
            Map.entry("country = 'CH' OR country = 'DE' AND amount < 0", "d"),
            Map.entry("(country = 'AT' OR country = 'DE') AND (amount > 1000 AND note IS NOT NULL)", "b"),
            Map.entry("NOT (country = 'DE' AND amount > 5)", "bcd"),
            Map.entry("amount > 1000 OR country IS NULL OR (country = 'CH' OR country = 'de')", "bcde"));

    @Test
    void eachConditionSelectsAsInSqlAndSurvivesARestartAndAnExport() {
        List<String> conditions = List.copyOf(MATCHES.keySet());
        var script = new StringBuilder("CREATE TOPIC Ledger FROM SERVICE Client ON CONTRACT Talk\n");
        for (int i = 0; i < conditions.size(); i++) {
            script.append("CREATE SERVICE S" + i + " ON QUEUE ServerQueue (Talk)\n")
                    .append("CREATE SUBSCRIPTION S" + i + " ON TOPIC Ledger TO SERVICE 'S" + i + "' WHERE "
                            + conditions.get(i) + "\n");
        }
        admin().apply(script.toString());
        restart();
        assertThat(admin().apply(script.toString())).isEmpty();
        assertThat(admin().apply(Export.script(engine.definitions().current()))).isEmpty();

        new TreeMap<>(MESSAGES)
                .forEach((text, headers) ->
                        broker().topic("Ledger").publish(note(text).withHeaders(headers)));

        Map<String, String> got = new HashMap<>();
        conditions.forEach(condition -> got.put(condition, ""));
        queue(SERVER)
                .peek(ALL)
                .forEach(message -> got.merge(
                        conditions.get(Integer.parseInt(message.service().substring(1))),
                        label(message),
                        String::concat));
        assertThat(got).containsExactlyInAnyOrderEntriesOf(MATCHES);
    }

    @Test
    void mistakesAreNamed() {
        ddl("CREATE TOPIC Ledger FROM SERVICE Client ON CONTRACT Talk");
        String start = "CREATE SUBSCRIPTION S ON TOPIC Ledger TO SERVICE 'Server' WHERE ";

        assertRefused(102, () -> ddl(start + "amount > 1.2.3"), "no number");
        assertRefused(102, () -> ddl(start + "country = DE"), "DE");
        assertRefused(102, () -> ddl(start + "country IN ()"));
    }
}
