package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static io.parley.it.console.Installation.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Purging, erasing and the audit, in a browser. */
@Tag("postgresql-only")
class RemovalPagesIT extends InBrowser {
    private static List<String> bodiesIn(String queue) {
        return console.json("api/messages?queue=" + queue).asJsonArray().stream()
                .map(message -> message.asJsonObject().getString("body"))
                .toList();
    }

    @Test
    void aPurgeIsCountedBeforeItIsOffered() {
        console.application.execute(Apps.service("Bin"));
        console.converse("Bin", List.of("'peel'", "'shells'"));
        browser.open("queue?name=Bin");
        browser.click(By.linkText("Purge…"));
        browser.sees(".kind", "Purge");
        assertThat(browser.driver.findElement(By.id("confirm")).isDisplayed()).isFalse();

        browser.click(By.id("count"));
        browser.sees("#question", "Destroy 2 messages of Bin for good");
        assertThat(bodiesIn("Bin")).hasSize(2);
        browser.click(By.id("confirm"));

        browser.sees("#notice", "Purged 2 messages.");
        assertThat(bodiesIn("Bin")).isEmpty();
    }

    @Test
    void anErasureShowsWhatItWillDestroyAndAsksAgainWhenTheValueChanges() throws IOException {
        console.application.execute(Apps.service("Tabs"));
        console.converse("Tabs", List.of("'guest-17 <b>'", "'guest-18'", "'house'"));
        browser.open("audit");
        browser.click(By.linkText("Erase messages…"));
        browser.click(By.xpath("//option[.='Text']"));
        browser.driver.findElement(By.name("value")).sendKeys("guest-1" + Keys.ENTER);
        browser.sees("#question", "Destroy 2 messages whose body holds “guest-1”", "guest-17 <b>", "guest-18");
        browser.photograph("erase");

        browser.driver.findElement(By.name("value")).sendKeys("7");
        assertThat(browser.driver.findElement(By.id("confirm")).isDisplayed()).isFalse();
        browser.click(By.id("count"));
        browser.sees("#question", "Destroy 1 message whose");
        browser.click(By.id("confirm"));

        browser.sees("#notice", "Erased 1 message.");
        assertThat(bodiesIn("Tabs")).containsExactly("guest-18", "house");
        assertThat(browser.texts("#entries tbody tr").get(0))
                .contains("chef", "erase by text")
                .doesNotContain("guest");
    }

    @Test
    void theAuditIsFilteredAndPagedBothWays() throws IOException {
        console.application.execute(Apps.service("Turnstile"));
        for (int round = 0; round < 51; round++) {
            console.post(ADMIN, round == 0 ? "api/queues/pause" : "api/queues/resume", "{\"queue\": \"Turnstile\"}");
        }
        browser.open("audit");
        browser.sees(".lead", "An entry is kept for 30 d.");
        browser.driver.findElement(By.name("text")).sendKeys("turnstile" + Keys.ENTER);
        eventually(() -> assertThat(browser.driver.getCurrentUrl()).endsWith("text=turnstile"));
        browser.sees(".pager", "51 actions");
        browser.photograph("audit");

        browser.click(By.linkText("Last page"));
        eventually(() -> assertThat(browser.texts("#entries .name")).containsExactly("pause queue Turnstile"));
        browser.click(By.linkText("Previous page"));
        eventually(
                () -> assertThat(browser.texts("#entries .name")).hasSize(50).containsOnly("resume queue Turnstile"));
    }
}
