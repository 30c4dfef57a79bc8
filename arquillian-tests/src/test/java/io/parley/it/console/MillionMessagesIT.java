package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static io.parley.it.console.Installation.ADMIN;
import static io.parley.it.console.Installation.VIEWER;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.app.InWildFly;
import io.parley.it.app.Ledger;
import io.parley.it.app.ServerTransactions;
import io.parley.it.harness.Apps;
import io.parley.it.harness.Chromium;
import io.parley.it.harness.Databases;
import io.parley.it.harness.SharedServer;
import java.net.Proxy;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.openqa.selenium.By;

/**
 * Prints how long each page takes with a million messages queued, and 100,000 failures. It leaves them there, so run it
 * alone, and with {@link SharedServer#STOCK_JVM_PROPERTY}.
 */
@InWildFly
@EnabledIfSystemProperty(
        named = "it.test",
        matches = "MillionMessagesIT",
        disabledReason = "A measurement; run it by name")
class MillionMessagesIT {
    private static final int DIALOGS = 7813;
    private static final int UNSENT = 5000;
    private static final int ROUNDS = 9;

    @Test
    void everyPageAnswers() throws Exception {
        try (var console = new Installation()) {
            console.application.execute(Apps.service("Silo") + dialogs("Silo", DIALOGS));
            console.application.execute(Apps.service("Barn", "STATUS = OFF") + dialogs("Barn", UNSENT));
            console.application.execute("""
                    ALTER QUEUE Silo WITH ACTIVATION (MAX_RATE = 5 PER SECOND)
                    CREATE SCHEDULE Harvest CRON '0 5 29 2 *' FROM SERVICE Waiter TO SERVICE 'Silo'
                    CREATE TOPIC Crops FROM SERVICE Waiter WITH RETENTION = 2 DAYS
                    CREATE SUBSCRIPTION Grain ON TOPIC Crops TO SERVICE 'Silo'""");
        }
        SharedServer.removeAdapter();
        SharedServer.deploy(ShrinkWrap.create(WebArchive.class, "load.war")
                .addClasses(MessageCopier.class, Ledger.class, ServerTransactions.class));
        assertThat(SharedServer.setup()
                        .uri("/load/multiply")
                        .toURL()
                        .openConnection(Proxy.NO_PROXY)
                        .getInputStream())
                .hasContent("done");
        SharedServer.management().deploy(SharedServer.setup().distribution().rar());

        try (var console = new Installation()) {
            String depth = String.format(Locale.ROOT, "%,d", DIALOGS * MessageCopier.COPIES);
            eventually(() ->
                    assertThat(console.get(VIEWER, "").body()).contains(depth).doesNotContain("Looking at the broker"));
            String list = console.get(VIEWER, "queue/messages?name=Silo").body();
            assertThat(list).contains("The first 20,000 of " + depth + " messages", "Look at all");
            eventually(() -> assertThat(console.get(VIEWER, "map").body()).contains(depth, "<svg"));
            eventually(() -> assertThat(console.get(VIEWER, "topics").body()).contains(depth));
            String failures = console.get(VIEWER, "failures").body();
            assertThat(failures)
                    .contains(String.format(Locale.ROOT, "%,d failures", DIALOGS * (MessageCopier.LETTERS + 1)));
            for (String path : pages(console, list, failures)) {
                long first = timed(console, path);
                long[] millis = LongStream.range(0, ROUNDS)
                        .map(round -> timed(console, path))
                        .sorted()
                        .toArray();
                System.out.printf(
                        "%s: first %5d ms, then median %5d ms, slowest %5d ms  /%s%n",
                        Databases.name(), first, millis[ROUNDS / 2], millis[ROUNDS - 1], path);
            }
            System.out.printf(
                    "%s: %d ms for the findings that follow the page Diagnose%n",
                    Databases.name(), timed(console, "diagnose/findings?from=Waiter&to=Silo"));
            discardInBatches(console);
        }
    }

    /** The texts are those of the list of messages and of Failures, whose links lead to the pages of single things. */
    private static List<String> pages(Installation console, String list, String failures) throws Exception {
        return List.of(
                "",
                "queue?name=Silo",
                "queue/messages?name=Silo",
                link(list, "queue\\?name=Silo&amp;page=").replace("queue?", "queue/messages?"),
                link(console.get(VIEWER, link(list, "dialog\\?")).body(), "messages/"),
                link(list, "dialog\\?"),
                link(list, "dialog\\?").replace("dialog?", "dialog/findings?"),
                "dialogs",
                "dialogs?page=last",
                "dialogs/end?service=Silo",
                "dialogs?state=ERROR&olderThan=PT1M",
                "queue/messages?name=Silo&state=FAILING",
                "search?q=chaff",
                "search?q=grain",
                "search?q=" + link(list, "dialog\\?").substring("dialog?id=".length()),
                "failures",
                "failures?page=last",
                "failures?queue=Silo&state=DEAD_LETTER&page=1000",
                "failures/all/DISCARD",
                link(failures, "failures/\\p{XDigit}{8}-"),
                "audit",
                "audit?text=silo&page=last",
                "transmission",
                "transmission?to=Barn&page=last",
                "transmission?groups=last",
                "failures?groups=last",
                "diagnose?from=Waiter&to=Silo",
                "map",
                "map?service=Silo&period=WEEK",
                "?period=WEEK",
                "schedules",
                "rates",
                "topics",
                "purge?queue=Silo",
                "erase",
                "script",
                "definitions");
    }

    private static String dialogs(String to, int count) {
        return """
                BEGIN TRANSACTION
                GO
                DECLARE @h UNIQUEIDENTIFIER
                BEGIN DIALOG @h FROM SERVICE Waiter TO SERVICE '%s' WITH ENCRYPTION = OFF
                SEND ON CONVERSATION @h ('%s')
                GO %d
                COMMIT""".formatted(to, "grain".repeat(20), count);
    }

    /** It is stopped in the browser, and finished by the API. */
    private static void discardInBatches(Installation console) {
        try (var browser = new Chromium()) {
            ADMIN.signIn(browser);
            browser.open("failures/all/DISCARD?state=DEAD_LETTER");
            browser.click(By.id("confirm"));
            eventually(() -> assertThat(browser.texts("#progress").get(0)).matches("Discarded [1-9].* so far.*"));
            browser.open("audit");
            browser.sees("#entries tbody tr", "discard all failures", "Not finished");
        }
        long start = System.nanoTime();
        String answer = console.post(ADMIN, "api/failures/discard-all", "{\"state\": \"DEAD_LETTER\"}")
                .body();
        System.out.printf(
                "%s: %d ms to discard the rest%n",
                Databases.name(), TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        assertThat(answer.lines()).hasSizeGreaterThan(1).last().asString().contains("\"finished\":true");
        assertThat(console.json("api/audit?text=discard").asJsonArray().stream()
                        .mapToInt(entry -> entry.asJsonObject().getInt("affected"))
                        .sum())
                .isEqualTo(DIALOGS * MessageCopier.LETTERS);
    }

    private static String link(String page, String start) {
        return Pattern.compile("href=\"(" + start + "[^\"]*)")
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1)
                .replace("&amp;", "&");
    }

    private static long timed(Installation console, String path) {
        long start = System.nanoTime();
        assertThat(console.get(VIEWER, path).statusCode()).as(path).isEqualTo(200);
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }
}
