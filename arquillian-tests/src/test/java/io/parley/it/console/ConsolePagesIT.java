package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.parley.demo.server.ServerSetup;
import io.parley.it.harness.Apps;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Alert;
import org.openqa.selenium.By;
import org.openqa.selenium.WindowType;

/** The console as an operator uses it, in a browser. */
@Tag("shared-database")
class ConsolePagesIT extends InBrowser {
    private static final String MARKUP = "<img src=x onerror=alert(1)>\"&amp;";

    @Test
    void aQueueIsPausedAndResumed() {
        console.application.execute(Apps.service("Bar"));
        browser.open("queue?name=Bar");
        browser.click(By.xpath("//button[.='Pause']"));
        browser.driver.switchTo().alert().accept();
        browser.sees("#notice", "Paused Bar.");
        assertThat(console.application.enabledQueues()).doesNotContain("Bar");

        console.converse("Bar", List.of("'lemonade'"));
        browser.open("transmission");
        eventually(() -> assertThat(browser.texts("tr"))
                .anySatisfy(row -> assertThat(row).contains("lemonade", "Not transmitted", "Bar")));

        browser.open("");
        browser.click(By.xpath("//tr[td/a='Bar']//button[.='Resume']"));
        browser.sees("#notice", "Resumed Bar.");
        assertThat(console.application.receive("Bar")).isEqualTo("lemonade");
    }

    @Test
    void aFailureShowsItsStackTraceAndIsRetried() throws IOException {
        String id = console.burn("toast").getString("id");
        browser.open("failures");
        browser.photograph("failures");
        browser.click(By.cssSelector("a[href='failures/" + id + "']"));
        browser.sees("#trace", "IllegalStateException: Burnt: toast", "Kitchen.cook(Kitchen.java:");
        browser.sees("#body", "toast");
        browser.photograph("failure");

        browser.click(By.xpath("//button[.='Retry']"));
        browser.sees("#notice", "Retried 1 message.");
        eventually(() -> assertThat(console.application.ledger("toast")).containsExactly("served"));
    }

    @Test
    void onlyTheChosenFailuresAreDiscardedAndOnlyOnceThatIsConfirmed() {
        List<String> chosen = Stream.of("rice", "beans")
                .map(dish -> console.burn(dish).getString("id"))
                .toList();
        console.burn("peas");
        browser.open("failures?queue=Kitchen");
        chosen.forEach(id -> browser.click(By.cssSelector("input[value='" + id + "']")));

        browser.click(By.xpath("//button[.='Discard']"));
        browser.driver.switchTo().alert().dismiss();
        assertThat(console.failuresOf("rice")).hasSize(1);

        browser.click(By.xpath("//button[.='Discard']"));
        browser.driver.switchTo().alert().accept();
        browser.sees("#notice", "Discarded 2 messages.");
        assertThat(browser.texts("#chosen").get(0)).contains("peas").doesNotContain("rice", "beans");
        assertThat(console.application.ledger("rice")).isEmpty();
    }

    @Test
    void aTickStaysWithItsMessageWhenTheListHasChangedAndTheQuestionNamesIt() {
        String above = console.burn("leeks").getString("id");
        String ticked = console.burn("lentils").getString("id");
        console.burn("limes");
        browser.open("failures?queue=Kitchen");
        browser.click(By.cssSelector("input[value='" + ticked + "']"));

        browser.click(By.cssSelector("a[href='failures/" + above + "']"));
        browser.sees("#body", "leeks");
        String list = browser.driver.getWindowHandle();
        browser.driver.switchTo().newWindow(WindowType.TAB);
        browser.open("failures/" + above);
        browser.click(By.id("discard"));
        browser.driver.switchTo().alert().accept();
        browser.sees("#notice", "Discarded 1 message.");
        browser.driver.close();
        browser.driver.switchTo().window(list).navigate().back();
        browser.sees("#chosen", "lentils");

        browser.click(By.id("discard"));
        Alert question = browser.driver.switchTo().alert();
        assertThat(question.getText())
                .contains("Discard 1 message for good?", "Kitchen", "lentils")
                .doesNotContain("limes");
        question.accept();
        browser.sees("#notice", "Discarded 1 message.");
        assertThat(console.failuresOf("lentils")).isEmpty();
        assertThat(console.failuresOf("limes")).hasSize(1);
    }

    @Test
    void aFilterThatMatchesNothingGivesNoAllClearAndAgreesWithTheListAfterBack() {
        console.burn("soup");
        browser.open("failures");
        browser.click(By.xpath("//select/option[.='Waiter']"));
        browser.sees("#chosen", "No failure matches this filter.", "It hides");

        browser.driver.navigate().back();
        browser.sees("#chosen", "soup");
        browser.sees(".filter option:checked", "All queues");
    }

    @Test
    void messagesArePagedOldestFirst() {
        console.application.execute(Apps.service("Cellar"));
        List<String> bottles =
                IntStream.range(0, 70).mapToObj(number -> "bottle " + number).toList();
        console.converse(
                "Cellar", bottles.stream().map(bottle -> "'" + bottle + "'").toList());

        browser.open("queue?name=Cellar");
        eventually(() -> assertThat(browser.texts(".excerpt")).isEqualTo(bottles.subList(0, 50)));
        browser.click(By.linkText("Next page"));
        eventually(() -> assertThat(browser.texts(".excerpt")).isEqualTo(bottles.subList(50, 70)));
        assertThat(browser.texts(".pager a")).containsExactly("First page", "Previous page");
    }

    @Test
    void eachKindOfBodyIsReadable() throws IOException {
        console.application.execute(Apps.service("Larder"));
        console.converse(
                "Larder",
                List.of(
                        "N'<order n=\"1\"><dish>crêpe</dish></order>'",
                        "'{\"dish\":\"pie\",\"n\":[1]}'",
                        "'just words'",
                        "0x00FF41"));
        List<String> shown = new ArrayList<>();
        for (int row = 4; row > 0; row--) {
            browser.open("queue?name=Larder");
            browser.click(By.cssSelector("tbody tr:nth-child(" + row + ") .name a"));
            browser.sees(".kind", "Message");
            shown.add(0, browser.texts("#body").get(0));
        }
        assertThat(shown.subList(0, 3))
                .containsExactly(
                        "<order n=\"1\">\n  <dish>crêpe</dish>\n</order>",
                        "{\n  \"dish\": \"pie\",\n  \"n\": [\n    1\n  ]\n}",
                        "just words");
        assertThat(shown.get(3)).matches("00000000  00 ff 41 +\\.\\.A");
        browser.photograph("message");
        browser.click(By.linkText("Hex"));
        browser.sees("#body", "3c 00 6f 00");
    }

    @Test
    void aDialogIsDrawnFromWhatIsStillStored() throws IOException {
        console.application.execute(Apps.service("Grill"));
        console.converse("Grill", List.of("'one'", "'two'", "'three'"));
        console.application.execute("""
                DECLARE @h UNIQUEIDENTIFIER
                RECEIVE TOP (2) @h = conversation_handle FROM Grill
                SEND ON CONVERSATION @h ('coming')""");

        browser.open("dialogs?service=Grill");
        browser.click(By.cssSelector("tbody a"));
        browser.sees("h1", "Waiter to Grill");
        assertThat(browser.texts(".arrow .remark"))
                .containsExactly("#0 to #1 · No longer stored", "#2 · Waiting · 5 B", "#0 · Waiting · 6 B");
        browser.photograph("dialog");
        browser.click(By.cssSelector(".sequence a:last-of-type"));
        browser.sees("#body", "coming");
    }

    @Test
    void namesAndBodiesStayText() {
        console.application.execute(
                "CREATE QUEUE [%1$s]; CREATE SERVICE [%1$s] ON QUEUE [%1$s] ([DEFAULT]);".formatted(MARKUP));
        console.converse(MARKUP, List.of("'" + MARKUP + "'"));
        String failure = console.burn(MARKUP).getString("id");
        String name = URLEncoder.encode(MARKUP, StandardCharsets.UTF_8);

        for (String path : List.of(
                "",
                "definitions",
                "failures",
                "failures/" + failure,
                "dialogs?service=" + name,
                "queue?name=" + name)) {
            browser.open(path);
            showsMarkupAsText();
        }
        browser.sees(".excerpt", MARKUP);
        browser.click(By.cssSelector("tbody a.mono"));
        browser.sees(".kind", "Dialog");
        showsMarkupAsText();
        browser.click(By.cssSelector(".sequence a"));
        browser.sees(".kind", "Message");
        showsMarkupAsText();
        browser.open("map");
        eventually(() -> assertThat(browser.texts(".box .title")).contains(MARKUP));

        browser.open("queue?name=" + name);
        browser.click(By.xpath("//button[.='Pause']"));
        browser.driver.switchTo().alert().accept();
        browser.sees("#notice", MARKUP);
        browser.open("audit");
        showsMarkupAsText();
    }

    @Test
    void aFormOnAnotherSiteChangesNothing() throws IOException {
        byte[] page = ("<form method=post action='" + Installation.uri("queue/pause")
                        + "'><button name=name value=Waiter>Go</button></form>")
                .getBytes(StandardCharsets.UTF_8);
        HttpServer elsewhere = HttpServer.create(new InetSocketAddress(ServerSetup.HOST, 0), 0);
        elsewhere.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().add("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, page.length);
                exchange.getResponseBody().write(page);
            }
        });
        elsewhere.start();
        try {
            browser.driver.get(
                    "http://" + ServerSetup.HOST + ":" + elsewhere.getAddress().getPort() + "/");
            browser.click(By.tagName("button"));
            browser.sees("body", "A page of another site may not make changes here.");
        } finally {
            elsewhere.stop(0);
        }
        assertThat(console.application.enabledQueues()).contains("Waiter");
        assertThat(browser.complaints()).anyMatch(complaint -> complaint.contains("403"));
    }

    private static void showsMarkupAsText() {
        browser.sees("main", MARKUP);
        assertThat(browser.texts("main img")).isEmpty();
    }
}
