package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static io.parley.it.console.Installation.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** Failures by cause, and what an operator does with them, in a browser. */
@Tag("postgresql-only")
class FailurePagesIT extends InBrowser {
    private static final String UNREAD = "It was still unread when its dialog was ended";

    private static void leaveUnread(String queue, int count) {
        console.converse(
                queue, IntStream.range(0, count).mapToObj(n -> "'" + n + "'").toList());
        console.application.execute("""
                DECLARE @h UNIQUEIDENTIFIER
                SELECT TOP 1 @h = conversation_handle FROM %s
                END CONVERSATION @h""".formatted(queue));
    }

    private static List<String> failureLinks() {
        return browser.driver.findElements(By.cssSelector("#chosen input[name=id]")).stream()
                .map(box -> box.getDomAttribute("value"))
                .toList();
    }

    @Test
    void aGroupIsPagedBothWaysAndDiscardedWithoutWhatFailsAfterTheQuestion() throws IOException {
        console.application.execute(Apps.service("Compost"));
        leaveUnread("Compost", 60);
        console.burn("kale");
        browser.open("failures");
        browser.sees("#causes", "java.lang.IllegalStateException", "Kitchen", UNREAD);
        browser.photograph("causes");

        browser.click(By.xpath("//tr[td='Compost']//a[.='" + UNREAD + "']"));
        browser.sees("#chosen + .pager", "60 failures");
        assertThat(browser.texts("#causes td").subList(1, 4)).containsExactly("Compost", "0", "60");
        List<String> first = browser.texts("#chosen tbody tr");
        assertThat(first).hasSize(50);
        browser.click(By.linkText("Next page"));
        eventually(() -> assertThat(browser.texts("#chosen tbody tr")).hasSize(10));
        browser.click(By.linkText("Previous page"));
        eventually(() -> assertThat(browser.texts("#chosen tbody tr")).isEqualTo(first));

        browser.click(By.linkText("Discard…"));
        browser.sees("h1", "Discard 60 messages for good?");
        browser.sees("#causes", "Compost", UNREAD);
        browser.photograph("question");
        leaveUnread("Compost", 1);
        browser.click(By.id("confirm"));
        browser.sees("#notice", "Discarded 60 messages.");
        assertThat(console.json("api/failures?queue=Compost").asJsonArray()).hasSize(1);
        assertThat(console.failuresOf("kale")).hasSize(1);

        browser.open("audit?text=Compost");
        assertThat(browser.texts("#entries tbody tr"))
                .singleElement()
                .asString()
                .contains("chef", "discard all failures of queue Compost, with cause " + UNREAD, "60", "Done");
    }

    @Test
    void theGroupsArePagedBothWays() {
        IntStream.range(0, 21).forEach(n -> {
            console.application.execute(Apps.service("Bin" + n));
            leaveUnread("Bin" + n, 1);
        });
        String causes = "#causes td:nth-child(2)";
        browser.open("failures?cause=" + UNREAD);
        List<String> seen = new ArrayList<>(browser.texts(causes));
        assertThat(seen).hasSize(20);

        browser.click(By.cssSelector("#causes + .pager [rel=next]"));
        browser.sees("#causes + .pager", "groups", "Previous page");
        seen.addAll(browser.texts(causes));
        assertThat(seen)
                .doesNotHaveDuplicates()
                .filteredOn(queue -> queue.startsWith("Bin"))
                .hasSize(21);

        browser.click(By.cssSelector("#causes + .pager [rel=prev]"));
        eventually(() -> assertThat(browser.texts(causes)).isEqualTo(seen.subList(0, 20)));
        IntStream.range(0, 21)
                .forEach(n -> console.post(ADMIN, "api/failures/discard-all", "{\"queue\": \"Bin" + n + "\"}"));
    }

    @Test
    void allThatAFilterMeansAreRetried() {
        console.application.execute(Apps.service("Fridge"));
        leaveUnread("Fridge", 2);
        browser.open("failures?queue=Fridge");
        browser.click(By.xpath("//option[.='Parked']"));
        browser.sees("#chosen", "No failure matches this filter.", "It hides");
        browser.click(By.xpath("//option[.='Dead letter']"));
        browser.click(By.linkText("Retry all 2…"));
        browser.click(By.id("confirm"));

        browser.sees("#notice", "Retried 2 messages.");
        assertThat(console.application.receive("Fridge")).isEqualTo("0");
    }

    @Test
    void aTickedRowThatHasGoneDoesNotRefuseTheRest() {
        console.application.execute(Apps.service("Sink"));
        leaveUnread("Sink", 3);
        browser.open("failures?queue=Sink");
        browser.click(By.id("all"));
        console.post(
                ADMIN, "api/failures/discard", "{\"ids\": [\"" + failureLinks().get(1) + "\"]}");

        browser.click(By.xpath("//button[.='Retry']"));

        browser.sees("#notice", "Retried 2 messages. 1 more had gone meanwhile.");
    }

    @Test
    void aBodyIsCorrectedAndTheAuditKeepsTheOriginalUntilItIsErased() throws IOException {
        console.application.execute(Apps.service("Bakehouse"));
        console.converse("Bakehouse", List.of("CHAR(10) + N'crêpe <b>'"));
        leaveUnread("Bakehouse", 1);
        browser.open("failures?queue=Bakehouse");
        browser.click(By.cssSelector("#chosen .name a"));
        browser.click(By.tagName("summary"));
        browser.driver.findElement(By.name("text")).sendKeys(" for Quentin");
        browser.photograph("correction");
        browser.click(By.xpath("//button[.='Retry with this body']"));
        browser.sees("#notice", "with the corrected body");
        assertThat(console.get(ADMIN, "api/messages?queue=Bakehouse").body()).contains("\"\\ncrêpe <b> for Quentin\"");

        browser.open("audit?text=Bakehouse");
        browser.click(By.linkText("Original"));
        browser.sees(".kind", "Original");
        assertThat(browser.texts("#body")).containsExactly("crêpe <b>");

        console.post(ADMIN, "api/messages/erase", "{\"kind\": \"TEXT\", \"value\": \"Quentin\"}");
        assertThat(console.get(ADMIN, browser.driver.getCurrentUrl().replaceFirst(".*/audit/", "audit/"))
                        .body())
                .contains("has been erased");
    }

    @Test
    void aPoisonMessageIsNotShownAsWaiting() {
        console.application.execute(Apps.service("Cauldron", "POISON_MESSAGE_HANDLING (MAX_ATTEMPTS = 1)"));
        console.converse("Cauldron", List.of("'hemlock'", "'water'"));
        console.application.execute("BEGIN TRANSACTION; RECEIVE TOP (1) * FROM Cauldron; ROLLBACK");
        eventually(() -> assertThat(console.application.enabledQueues()).doesNotContain("Cauldron"));

        browser.open("queue?name=Cauldron");

        eventually(() ->
                assertThat(browser.texts("#messages .standing")).containsExactly("Turned its queue off", "Waiting"));
    }

    @Test
    void theApiRefusesAFilterThatWouldMeanMoreThanWasMeant() {
        console.burn("okra");

        Stream.of(
                        "{}",
                        "{\"queu\": \"Nowhere\"}",
                        "{\"queue\": null}",
                        "{\"state\": \"asleep\"}",
                        "{\"queue\": \"Nowhere\"}")
                .forEach(filter -> assertThat(console.post(ADMIN, "api/failures/discard-all", filter)
                                .statusCode())
                        .as(filter)
                        .isEqualTo(400));

        assertThat(console.failuresOf("okra")).hasSize(1);
    }
}
