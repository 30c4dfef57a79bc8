package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The search box, in a browser. */
@Tag("shared-database")
class SearchPageIT extends InBrowser {
    @Test
    void aWordOfAFailedMessageShowsWhoWaitsAndLeadsToItsFailure() throws IOException {
        String id = console.burn("<b>artichoke</b>").getString("id");

        search("<b>artichoke");

        browser.sees("#reach", "Looked through all");
        browser.sees("#waits", "Waiter", "Kitchen", "needs an operator");
        browser.sees("#timeline .match", "Parked", "Burnt: <b>artichoke</b>");
        assertThat(browser.texts("main b")).isEmpty();
        browser.photograph("search");
        browser.click(By.cssSelector("#timeline a[href='failures/" + id + "']"));
        browser.sees("#body", "artichoke");
    }

    @Test
    void theIdsThatPagesPrintLeadToTheirDialogAndThoseOfItsGroup() {
        console.application.execute(Apps.service("Caterer") + Apps.service("Butcher") + Apps.service("Grocer"));
        console.application.execute("""
                DECLARE @a UNIQUEIDENTIFIER, @b UNIQUEIDENTIFIER
                BEGIN DIALOG @a FROM SERVICE Caterer TO SERVICE 'Butcher' WITH ENCRYPTION = OFF
                BEGIN DIALOG @b FROM SERVICE Caterer TO SERVICE 'Grocer' WITH RELATED_CONVERSATION = @a, ENCRYPTION = OFF
                SEND ON CONVERSATION @a ('brisket')
                SEND ON CONVERSATION @b ('fennel')
                BEGIN CONVERSATION TIMER (@b) TIMEOUT = 3600""");
        browser.open("dialogs?service=Butcher");
        String printed = browser.texts("tbody a.mono").get(0);

        search(printed);

        browser.sees("#timeline", printed, "brisket", "fennel", "Will fire");
        browser.open("dialog?id=" + printed);
        browser.sees("h1", "Caterer to Butcher");
    }

    @Test
    void aSearchSaysHowFarItLookedAndGoesOn() {
        console.application.execute(Apps.service("Smokehouse"));
        console.converse("Smokehouse", List.of("'eel'", "'trout'", "'kipper'"));

        browser.open("search?q=kipper&reach=1");
        browser.sees("#timeline", "Nothing matches so far");
        browser.click(By.linkText("look ten times as far"));
        eventually(() -> assertThat(browser.driver.getCurrentUrl()).endsWith("reach=10"));
        browser.open("search?q=kipper&reach=1");
        browser.click(By.linkText("through all"));

        browser.sees("#reach", "Looked through all");
        browser.sees("#timeline .match", "kipper");
    }

    private static void search(String text) {
        browser.open("dialogs");
        browser.driver.findElement(By.name("q")).sendKeys(text, Keys.ENTER);
        browser.sees("h1", text);
    }
}
