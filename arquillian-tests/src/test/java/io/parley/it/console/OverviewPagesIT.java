package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** The overview and a queue's page. */
@Tag("shared-database")
class OverviewPagesIT extends InBrowser {
    private static void seesRow(String pattern) {
        eventually(
                () -> assertThat(browser.texts("#queues tr")).anyMatch(row -> row.matches("(?s)" + pattern + "\\s.*")));
    }

    @Test
    void theOverviewFollowsTheBrokerAndItsTrendsAreKept() throws IOException {
        // The findings name only a few of a queue's parked dialogs.
        console.post(Installation.ADMIN, "api/failures/discard-all", "{\"queue\": \"Kitchen\"}");
        console.application.execute(Apps.service("Pantry"));
        browser.open("");
        browser.sees("#queues", "Pantry");

        console.converse("Pantry", List.of("'flour'", "'salt'", "'yeast'"));
        String id = console.burn("bread").getString("id");

        seesRow("Pantry\\s+On\\s+3");
        browser.open("?findings=all");
        eventually(() ->
                assertThat(browser.texts("h1")).singleElement().asString().matches("\\d+ things? (is|are) stuck"));
        browser.sees(".findings", id);
        browser.click(By.cssSelector(".findings a[href='failures/" + id + "']"));
        browser.sees("#body", "bread");

        browser.open("queue?name=Pantry");
        browser.sees(".chart:nth-child(2) .reading", "3 waiting");
        eventually(() -> assertThat(browser.texts(".chart:nth-child(3) .reading b"))
                .singleElement()
                .asString()
                .matches("[1-9].*"));
        eventually(
                () -> assertThat(console
                                .json("api/trends?queue=Pantry&period=WEEK")
                                .asJsonArray()
                                .getValuesAs(JsonObject.class)
                                .stream()
                                .mapToInt(step -> step.getInt("enqueued"))
                                .sum())
                        .isEqualTo(3));
        browser.open("queue?name=Kitchen");
        browser.click(By.linkText("Week"));
        eventually(() -> assertThat(browser.texts(".chart .reading"))
                .anyMatch(reading -> reading.matches("[1-9]\\S* in the last week"))
                .anyMatch(reading -> reading.matches("\\S+ m?s on average")));
        browser.open("");
        assertThat(browser.photograph("overview")).doesNotHaveDuplicates();
    }

    @Test
    void aPausedQueueShowsTheMessagesThatWaitToEnterIt() throws IOException {
        console.application.execute(Apps.service("Terrace", "STATUS = OFF"));
        console.converse("Terrace", Collections.nCopies(20, "'tea'"));

        browser.open("");
        seesRow("Terrace\\s+Off\\s+20\\s+20 to enter");
        browser.click(By.linkText("Terrace"));
        browser.sees(".chart:nth-child(2) .reading", "20 waiting");
        browser.sees("#entering", "20 messages", "until it is resumed");
        assertThat(browser.texts("main").get(0)).doesNotContain("empty");
        browser.photograph("queue");

        browser.click(By.linkText("20 messages"));
        browser.sees("#unsent", "tea");
        browser.click(By.cssSelector("#unsent a[href^='dialog?']"));
        browser.sees(".sequence", "Target · Its queue is off");
    }

    @Test
    void anExpiredRouteSaysSoWhereverItIsShown() {
        console.application.execute(
                "CREATE ROUTE ToMill WITH SERVICE_NAME = '//farm/Mill', LIFETIME = 1, ADDRESS = 'TCP://127.0.0.1:4022'");

        browser.open("");
        eventually(
                () -> assertThat(browser.texts("#routes tr")).anyMatch(row -> row.matches("(?s)ToMill\\s+Expired.*")));
        browser.click(By.linkText("ToMill"));
        browser.sees(".definition", "Expired", "It expired at");
        browser.open("map");
        browser.sees("#silent", "its route ToMill has expired");
    }

    @Test
    void routesArePagedBothWays() {
        console.application.execute(
                forRoutes("CREATE ROUTE Lane%1$d WITH SERVICE_NAME = '//lane/%1$d', ADDRESS = 'TCP://127.0.0.1:4022'"));
        try {
            browser.open("");
            browser.sees("#routes .pager", "Next page");
            List<String> first = browser.texts("#routes .name a");
            assertThat(first).hasSize(50);

            browser.click(By.cssSelector("#routes a[rel=next]"));
            browser.sees("#routes .pager", "Previous page");
            assertThat(browser.texts("#routes .name a")).isNotEmpty().doesNotContainAnyElementsOf(first);

            browser.click(By.cssSelector("#routes a[rel=prev]"));
            eventually(() -> assertThat(browser.texts("#routes .name a")).isEqualTo(first));
        } finally {
            console.application.execute(forRoutes("DROP ROUTE Lane%d"));
        }
    }

    private static String forRoutes(String statement) {
        return IntStream.range(0, 51)
                .mapToObj(number -> String.format(Locale.ROOT, statement, number))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void whatDefinitionsShowsDoesWhatItSays() {
        console.application.execute("""
                :setvar d "$"
                CREATE USER Landlord WITHOUT LOGIN
                CREATE CERTIFICATE Deed WITH SUBJECT = 'Landlord'
                CREATE QUEUE [Till $(d)(x)] WITH RETENTION = ON
                CREATE SERVICE Rent AUTHORIZATION Landlord ON QUEUE Waiter
                ALTER QUEUE [Till $(d)(x)] WITH STATUS = OFF""");
        browser.open("definitions?kind=CERTIFICATE&name=Deed");
        browser.sees(".definition", "It has not been issued yet", "WITH SUBJECT");
        browser.open("definitions?kind=USER&name=Landlord");
        browser.sees(".related", "Used by", "Rent");

        browser.open("definitions?kind=QUEUE&name=Till+%24%28x%29");
        browser.sees(".definition", "It is off now (turned off by ALTER QUEUE)");
        String shown = browser.texts(".definition .code").get(0);
        console.application.execute(":setvar d \"$\"\nDROP QUEUE [Till $(d)(x)]");
        console.application.execute(shown);

        assertThat(console.application.enabledQueues()).contains("Till $(x)");
    }
}
