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
    private static void submit(String script, String button) {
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
    void aViewerRunsNoneAndNoneTakesMessagesThatThePageCouldLose() {
        console.application.execute(Apps.service("Dumbwaiter"));
        console.converse("Dumbwaiter", List.of("'tray'"));
        assertThat(console.get(Installation.VIEWER, "script").body()).doesNotContain("textarea");
        assertThat(console.send(Installation.VIEWER, "POST", "script/run", "text=PRINT+1", "HX-Request", "true")
                        .statusCode())
                .isEqualTo(403);

        browser.open("script");
        submit("RECEIVE * FROM Dumbwaiter", "run");

        browser.sees("#outcome", "cannot give back what RECEIVE takes");
        assertThat(console.application.receive("Dumbwaiter")).isEqualTo("tray");
    }
}
