package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import io.parley.it.harness.SharedServer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** What the console still knows after its server has restarted. */
@Tag("derby-only")
class RestartIT extends InBrowser {
    @Test
    void theAuditAndTheTrendsOutlastARestart() throws Exception {
        console.application.execute(Apps.service("Icehouse"));
        String id = console.burn("soufflé").getString("id");
        console.converse("Icehouse", List.of("'lemon'", "'lime'", "'mint'"));
        console.application.execute("RECEIVE * FROM Icehouse");
        browser.open("failures/" + id);
        browser.click(By.xpath("//button[.='Retry']"));
        browser.sees("#notice", "Retried 1 message");
        browser.driver.get("about:blank");
        eventually(() -> assertThat(
                        console.get(Installation.VIEWER, "map?service=Icehouse").body())
                .contains("3 sent"));

        SharedServer.restart();

        browser.open("audit?text=" + id);
        browser.sees("#entries tbody tr", "chef", "retry message " + id);
        browser.open("map?service=Icehouse&period=DAY");
        browser.sees(".edge", "Waiter to Icehouse", "3 sent");
        browser.open("queue?name=Kitchen&period=WEEK");
        eventually(() -> assertThat(browser.texts(".chart .reading"))
                .anyMatch(reading -> reading.matches("[1-9]\\S* in the last week"))
                .anyMatch(reading -> reading.matches("\\S+ m?s on average")));
    }
}
