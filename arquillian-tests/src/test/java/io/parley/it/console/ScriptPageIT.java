package io.parley.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** Scripts that are typed into the console. */
@Tag("derby-only")
class ScriptPageIT extends InBrowser {
    static void submit(String script, String button) {
        WebElement area = browser.driver.findElement(By.name("text"));
        area.clear();
        area.sendKeys(script);
        browser.click(By.id(button));
    }

    @Test
    void aScriptIsPreviewedAppliedAndRun() throws IOException {
        browser.open("definitions");
        browser.click(By.linkText("Run a script"));
        browser.sees("h1", "Run a script");

        submit("CREATE QUEUE Buttery", "preview");
        browser.sees("#outcome", "1 change would be made", "CREATE QUEUE Buttery");
        assertThat(console.application.enabledQueues()).doesNotContain("Buttery");
        browser.click(By.id("apply"));
        browser.sees("#outcome", "1 change made");
        assertThat(console.application.enabledQueues()).contains("Buttery");

        submit("PRINT N'<b>crème</b>'\nSELECT 0xAB AS b, NULL AS z\nDROP QUEUE Buttery\nDROP QUEUE Buttery", "run");
        browser.sees("#outcome", "stopped with an error", "script:4:1", "<b>crème</b>");
        assertThat(browser.texts("#outcome td")).containsExactly("0xAB", "NULL");
        browser.photograph("script");
        assertThat(console.application.enabledQueues()).doesNotContain("Buttery");
        assertThat(console.get(Installation.VIEWER, "audit").body()).contains("apply script: CREATE QUEUE Buttery");
    }

    @Test
    void aViewerRunsNoneAndWhatIsReceivedCommitsOnlyOnceThePageHasIt() {
        console.application.execute(Apps.service("Dumbwaiter"));
        console.converse("Dumbwaiter", List.of("'<i>tray'", "'jug'"));
        assertThat(console.get(Installation.VIEWER, "script").body()).doesNotContain("textarea");
        assertThat(console.send(Installation.VIEWER, "POST", "script/run", "text=PRINT+1", "HX-Request", "true")
                        .statusCode())
                .isEqualTo(403);

        browser.open("script");
        submit("RECEIVE TOP (1) CAST(message_body AS VARCHAR(9)) FROM Dumbwaiter", "run");
        browser.sees("#outcome", "<i>tray", "It has run");

        browser.driver.executeScript(
                "const real = post; post = (to, fields) => fields.receipt ? new Promise(() => {}) : real(to, fields)");
        browser.click(By.id("run"));
        browser.sees("#outcome", "jug");
        browser.open("definitions");

        assertThat(console.application.receive("Dumbwaiter")).isEqualTo("jug");
    }

    @Test
    void forceIsOfferedOnlyWithWhatItDestroys() throws IOException {
        console.application.execute(Apps.service("Smokehouse"));
        console.converse("Smokehouse", List.of("'eel'", "'trout'"));
        browser.open("script");
        assertThat(browser.texts("#force")).isEmpty();

        submit("DROP SERVICE Smokehouse DROP QUEUE Smokehouse -- \"for good\"", "apply");
        browser.sees("#question", "Nothing was changed", "Smokehouse", "2 ");
        browser.photograph("force");
        assertThat(console.application.enabledQueues()).contains("Smokehouse");
        browser.driver.findElement(By.name("text")).sendKeys("!");
        assertThat(browser.texts("#force")).isEmpty();

        browser.click(By.id("apply"));
        browser.click(By.id("force"));
        browser.sees("#outcome", "2 changes made", "It was forced");
        assertThat(console.application.enabledQueues()).doesNotContain("Smokehouse");
        assertThat(console.get(Installation.VIEWER, "audit").body()).contains("apply with force script");
    }
}
