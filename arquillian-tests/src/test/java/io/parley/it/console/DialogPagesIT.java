package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** Dialogs, messages and the transmission queue, in a browser. */
@Tag("shared-database")
class DialogPagesIT extends InBrowser {
    private static final String BEGIN = """
            DECLARE @h UNIQUEIDENTIFIER, @t UNIQUEIDENTIFIER
            BEGIN DIALOG @h FROM SERVICE [%s] TO SERVICE '%s' WITH ENCRYPTION = OFF
            """;

    @Test
    void halfEndedSidesAreFoundAndEndedAfterAQuestion() throws IOException {
        console.application.execute(Apps.service("Florist") + Apps.service("Nursery"));
        String ask = BEGIN.formatted("Florist", "Nursery") + "SEND ON CONVERSATION @h ('tulips')\n";
        console.application.execute(
                ask + "RECEIVE @t = conversation_handle FROM Nursery END CONVERSATION @t\nGO 3\n" + ask + "GO 52");

        browser.open("dialogs?service=Florist");
        browser.sees(".total", "55 sides");
        List<String> firstPage = browser.texts("tbody a.mono");
        browser.click(By.linkText("Last page"));
        browser.click(By.linkText("Previous page"));
        eventually(() -> assertThat(browser.texts("tbody a.mono")).hasSize(50).isEqualTo(firstPage));
        browser.click(By.xpath("//option[.='Older than 1 h']"));
        browser.sees("#chosen", "No side that was looked at matches");
        browser.click(By.xpath("//option[.='Any age']"));
        browser.sees(".total", "55 sides");
        browser.click(By.xpath("//option[.='Half-ended']"));
        eventually(() -> assertThat(browser.texts(".total")).containsExactly("3 sides"));
        browser.photograph("dialogs");

        browser.click(By.linkText("End all that match…"));
        browser.sees("h1", "End 3 sides for good?");
        assertThat(browser.texts("#effect dt")).containsExactly("3 sides", "0 sides", "0 sides");
        browser.photograph("ending");
        browser.click(By.id("end"));
        browser.sees("#notice", "Ended 3 sides.");
        assertThat(console.json("api/dialogs?service=Florist").asJsonArray()).hasSize(52);
        browser.open("audit");
        browser.sees("tbody tr", "chef", "end dialogs of Florist in state DISCONNECTED_INBOUND or ERROR");
    }

    @Test
    void aTickedSideIsEndedAndItsPeerTold() {
        console.application.execute(Apps.service("Patissier") + Apps.service("Mill"));
        console.application.execute(BEGIN.formatted("Patissier", "Mill") + "SEND ON CONVERSATION @h ('rye')\nGO 2");

        browser.open("dialogs?service=Patissier");
        browser.click(By.cssSelector("tbody input"));
        browser.click(By.xpath("//button[.='End the ticked…']"));
        browser.sees("h1", "End 1 side for good?");
        assertThat(browser.texts("#effect dt")).containsExactly("0 sides", "1 side", "0 sides");
        browser.click(By.id("end"));

        browser.sees("#notice", "Ended 1 side.");
        assertThat(console.json("api/dialogs?service=Mill&state=ERROR").asJsonArray())
                .hasSize(1);
        assertThat(console.json("api/dialogs?service=Mill&state=CONVERSING").asJsonArray())
                .hasSize(1);
    }

    @Test
    void noMoreIsEndedThanWasAskedAbout() {
        console.application.execute(Apps.service("Cooper"));
        console.application.execute(BEGIN.formatted("Cooper", "Cooper"));
        browser.open("dialogs/end?service=Cooper");
        browser.sees("h1", "End 1 side for good?");
        console.application.execute(BEGIN.formatted("Cooper", "Cooper"));

        browser.click(By.id("end"));

        browser.sees("#notice", "nothing was ended");
        assertThat(browser.complaints()).isNotEmpty().allMatch(complaint -> complaint.contains("409"));
        assertThat(console.post(Installation.ADMIN, "api/dialogs/end?service=Cooper&stat=ERROR", "{}")
                        .statusCode())
                .isEqualTo(400);
        for (List<String> slip : List.of(
                List.of("dialogs/end?service=&olderThan=PT0S", "{}"),
                List.of("dialogs/end?service=Cooper&id=", "{}"),
                List.of("dialogs/end?service=Cooper", "{\"dryRun\": true}"),
                List.of("queues/purge?dryrun=true", "{\"queue\": \"Cooper\"}"),
                List.of("queues/purge", "{\"queue\": \"Cooper\", \"dryRun\": true}"),
                List.of("messages/erase", "{\"kind\": \"KEY\", \"value\": \"k\", \"dryRun\": true}"))) {
            assertThat(console.post(Installation.ADMIN, "api/" + slip.get(0), slip.get(1))
                            .statusCode())
                    .as("%s", slip)
                    .isEqualTo(400);
        }
        assertThat(console.post(Installation.VIEWER, "api/dialogs/end?service=Cooper", "{}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(console.json("api/dialogs?service=Cooper").asJsonArray()).hasSize(2);
    }

    @Test
    void aLongDialogShowsItsNewestTurnsInOrderAndDoesNotExpire() throws IOException {
        console.application.execute(
                Apps.service("Guest") + Apps.service("Sommelier") + "ALTER QUEUE Sommelier WITH RETENTION = ON");
        console.application.execute(BEGIN.formatted("Guest", "Sommelier")
                + IntStream.range(0, 20).mapToObj(turn -> """
                                SEND ON CONVERSATION @h ('which?')
                                RECEIVE @t = conversation_handle FROM Sommelier
                                SEND ON CONVERSATION @t ('red')
                                RECEIVE @h = conversation_handle FROM Guest
                                """).collect(Collectors.joining()));

        browser.open("dialogs?service=Guest");
        browser.click(By.cssSelector("tbody a.mono"));

        browser.sees("h1", "Guest to Sommelier");
        assertThat(browser.texts(".arrow .remark"))
                .startsWith(
                        "#0 to #4 out, #0 to #4 back · Too many to draw", "#5 · Retained · 6 B", "#5 · Retained · 3 B")
                .endsWith("#18 · Retained · 3 B", "#19 · Retained · 6 B", "#19 · Retained · 3 B");
        assertThat(browser.texts(".facts")).hasSize(2).allMatch(facts -> facts.matches("(?s).*Expires\\s+Never.*"));
        browser.photograph("turns");
    }

    @Test
    void aParkedDialogHasOneNameOnItsQueuesPageAndItsOwn() {
        String name = console.burn("quince").getString("conversationId").substring(0, 8);
        console.application.execute(Apps.service("Orchard"));

        // A queue names only its first few.
        browser.open("queue?name=Kitchen");
        browser.sees(".findings", "is parked behind message");
        eventually(() -> assertThat(browser.texts("#messages a.mono"))
                .containsAll(browser.texts(".findings a[href^='dialog']")));
        browser.click(By.linkText(name));
        browser.sees(".kind", "Dialog " + name);
        browser.sees(".findings", "Dialog " + name + " on queue Kitchen is parked");
        browser.open("queue?name=Orchard");
        assertThat(browser.texts(".findings")).isEmpty();
    }

    @Test
    void textIsShownAsItWasSentOnAPageThatNamesItsQueue() {
        console.application.execute(Apps.service("Daybook"));
        console.converse(
                "Daybook", List.of("'[INFO] 12:30, paid'", "0x4DFC6C6C6572", "0x383D4649582E342E340133353D4401"));

        List<String> shown = new ArrayList<>();
        for (int row = 1; row <= 3; row++) {
            browser.open("queue?name=Daybook");
            browser.click(By.cssSelector("tbody tr:nth-child(" + row + ") .name a"));
            browser.sees(".facts", "Queue", "Daybook");
            shown.add(browser.texts("#body").get(0));
        }

        assertThat(shown).containsExactly("[INFO] 12:30, paid", "Müller", "8=FIX.4.4\n35=D");
    }

    @Test
    void aQueuesMessagesAreCountedAndFiltered() {
        console.application.execute(Apps.service("Creamery"));
        console.converse("Creamery", List.of("'milk'", "'cream'"));

        browser.open("queue?name=Creamery");
        browser.sees(".total", "2 messages");
        browser.click(By.xpath("//option[.='Failing']"));

        browser.sees("#messages", "No message that was looked at matches this filter.", "0 messages");
    }

    @Test
    void transmissionsGroupsAndTheMapsPairsArePagedBothWays() {
        console.application.execute(Apps.service("Pedlar"));
        console.application.execute(IntStream.range(0, 51)
                .mapToObj(n -> BEGIN.formatted("Pedlar", "Hamlet" + n) + "SEND ON CONVERSATION @h ('pins')\nGO\n")
                .collect(Collectors.joining()));

        browser.open("transmission");
        List<String> first = browser.texts("#ways td:nth-child(2)");
        assertThat(first).hasSize(20);
        browser.click(By.cssSelector("#ways [rel=next]"));
        browser.sees("#ways .pager", "groups", "Previous page");
        assertThat(browser.texts("#ways td:nth-child(2)")).hasSize(20).doesNotContainAnyElementsOf(first);
        browser.click(By.cssSelector("#ways [rel=prev]"));
        eventually(() -> assertThat(browser.texts("#ways td:nth-child(2)")).isEqualTo(first));

        browser.open("map?service=Pedlar");
        browser.sees(".total", "51 pairs");
        browser.click(By.linkText("Next page"));
        eventually(() -> assertThat(browser.texts("#pairs tbody tr")).hasSize(1));
        assertThat(browser.texts(".edge")).hasSize(51);

        console.post(Installation.ADMIN, "api/dialogs/end?service=Pedlar", "{}");
        console.post(Installation.ADMIN, "api/failures/discard-all", "{\"queue\": \"Pedlar\"}");
    }

    @Test
    void transmissionIsGroupedAndGivesNoAllClearForADeadLetter() throws IOException {
        console.application.execute(
                Apps.service("Porter") + Apps.service("Postern") + "ALTER QUEUE Postern WITH STATUS = OFF");
        console.application.execute(BEGIN.formatted("Porter", "Postern") + "SEND ON CONVERSATION @h ('crate')\nGO 3");
        console.application.execute(BEGIN.formatted("Porter", "Atlantis") + "SEND ON CONVERSATION @h ('postcard')");

        browser.open("transmission");
        assertThat(browser.texts("#ways tr"))
                .anyMatch(row -> row.matches("(?s)Porter\\s+Postern\\s+.*Postern.*\\s3\\s+3\\s.*"))
                .anyMatch(row -> row.matches("(?s)Porter\\s+Atlantis\\s+.*\\s1\\s+1\\s.*"));
        browser.photograph("transmission");
        browser.click(By.xpath("//section[@id='ways']//tr[td='Atlantis']//a"));
        eventually(() -> assertThat(browser.texts("#unsent tbody tr"))
                .singleElement()
                .asString()
                .contains("Porter", "Atlantis", "postcard"));

        assertThat(console.post(Installation.ADMIN, "api/dialogs/end?service=Porter", "{}")
                        .body())
                .contains("\"withMessages\":4");
        browser.open("transmission");
        browser.sees("#undelivered", "dead letters", "could not be delivered");
        assertThat(browser.texts("main").get(0)).doesNotContain("Porter", "has been delivered");
    }
}
