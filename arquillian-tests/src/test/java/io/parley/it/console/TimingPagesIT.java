package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** Schedules, rate limits and topics. */
@Tag("derby-only")
class TimingPagesIT extends InBrowser {
    private static void press(String row, String button) {
        browser.click(By.xpath("//tr[td/a='" + row + "']//button[.='" + button + "']"));
    }

    private static void pressAndConfirm(String row, String button) {
        press(row, button);
        browser.driver.switchTo().alert().accept();
    }

    @Test
    void aScheduleIsPausedFiredAndResumed() throws IOException {
        console.application.execute(
                Apps.service("Oven")
                        + "CREATE SCHEDULE Preheat CRON '0 5 29 2 *' FROM SERVICE Waiter TO SERVICE 'Oven' MESSAGE TYPE [DEFAULT] ('hot')");
        browser.open("schedules");
        String row = "#schedules tr[id$='name=Preheat']";
        browser.sees(row, "Preheat", "On", "0 5 29 2 *", "-02-29 05:00:00");
        browser.photograph("schedules");

        pressAndConfirm("Preheat", "Pause");
        browser.sees("#notice", "Paused Preheat.");
        assertThat(browser.texts(row).get(0)).contains("Paused").doesNotContain("-02-29");

        pressAndConfirm("Preheat", "Fire");
        browser.sees("#notice", "Sent the message of Preheat.");
        assertThat(console.application.receive("Oven")).isEqualTo("hot");

        press("Preheat", "Resume");
        browser.sees(row, "-02-29 05:00:00");
        assertThat(console.get(Installation.VIEWER, "schedules").body()).doesNotContain("hx-post");
        assertThat(console.get(Installation.VIEWER, "audit").body())
                .contains("pause schedule Preheat", "fire schedule Preheat", "resume schedule Preheat");
    }

    @Test
    void aRateLimitIsSetChangedAndRemoved() throws IOException {
        console.application.execute(Apps.service("Tap"));
        console.converse("Tap", Collections.nCopies(10, "'pint'"));
        browser.open("rates");
        browser.click(By.xpath("//option[.='Tap']"));
        browser.driver.findElement(By.cssSelector("#unlimited [name=calls]")).sendKeys("5");
        browser.sees("#age", "Not renewed while you fill in a form");
        browser.click(By.xpath("//button[.='Limit']"));
        browser.sees("#notice", "Limited Tap to 5 per second.");

        browser.click(By.xpath("//tr[td/a='Tap']//option[.='per hour']"));
        press("Tap", "Change");
        browser.sees("#limits", "5 per hour", "2 h");
        browser.photograph("rates");
        assertThat(console.get(Installation.VIEWER, "api/export").body()).contains("MAX_RATE = 5 PER HOUR");
        assertThat(console.post(
                                Installation.ADMIN,
                                "api/rates/limit",
                                "{\"queue\": \"Tap\", \"calls\": 0.5, \"per\": \"hour\"}")
                        .body())
                .contains("'0.5' is not a whole number");

        pressAndConfirm("Tap", "Remove");
        browser.sees("#notice", "Removed the limit of Tap.");
        assertThat(console.get(Installation.VIEWER, "api/export").body()).doesNotContain("MAX_RATE = 5 PER HOUR");
        assertThat(console.get(Installation.VIEWER, "audit").body())
                .contains("limit queue Tap to 5 PER HOUR", "remove the rate limit of queue Tap");
    }

    @Test
    void aSubscriptionShowsWhatItsSubscriberHasYetToReceive() throws IOException {
        console.application.execute(Apps.service("Chalkboard") + """
                CREATE TOPIC Specials FROM SERVICE Waiter WITH RETENTION = 2 DAYS
                CREATE SUBSCRIPTION Board ON TOPIC Specials TO SERVICE 'Chalkboard'""");
        browser.open("topics");
        browser.sees("main", "Specials", "0 messages kept, each for 2 d");

        console.converse("Chalkboard", List.of("'pie'", "'stew'"));

        eventually(() -> assertThat(browser.texts(".topic tr"))
                .anyMatch(row -> row.matches("(?s)Board\\s+Chalkboard\\s+Live\\s+0\\s+2\\s.*")));
        browser.photograph("topics");
    }
}
