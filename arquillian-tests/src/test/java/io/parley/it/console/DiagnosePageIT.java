package io.parley.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** What stands between two services. */
@Tag("derby-only")
class DiagnosePageIT extends InBrowser {
    @Test
    void theSuggestedServiceTakesTheMessagesThatWaitForIt() throws IOException {
        console.application.execute(Apps.service("Drayman"));
        console.application.send("Drayman", "Brewery", "hops");
        browser.open("map?service=Brewery");
        browser.click(By.linkText("Diagnose"));
        browser.sees("#answer", "There is no service 'Brewery'");
        browser.photograph("diagnose");
        String findings = browser.driver.getCurrentUrl();
        String remedy = browser.texts("#answer .findings .muted").get(0);

        browser.open("script");
        ScriptPageIT.submit(remedy.substring(remedy.indexOf("CREATE QUEUE")), "run");
        browser.sees("#outcome", "It has run");

        assertThat(console.application.receive("For Brewery")).isEqualTo("hops");
        browser.driver.get(findings);
        browser.sees("#answer", "nothing in their way");
        browser.driver.findElement(By.name("contract")).sendKeys("<b>Ale");
        browser.click(By.id("diagnose"));
        browser.sees("#answer", "There is no contract '<b>Ale'");
    }
}
