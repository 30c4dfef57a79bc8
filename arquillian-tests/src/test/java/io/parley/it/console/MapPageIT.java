package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** Who talks to whom. */
@Tag("derby-only")
class MapPageIT extends InBrowser {
    private static final int SHOPS = 40;

    private static String shop(int number) {
        return "//market.example/stalls/Shop" + number;
    }

    private static String order(int from, int to) {
        return "BEGIN DIALOG @h FROM SERVICE [%s] TO SERVICE '%s' WITH ENCRYPTION = OFF; SEND ON CONVERSATION @h ('x');"
                .formatted(shop(from), shop(to));
    }

    private static void aRenewalKeepsTheScrolling() {
        String frame = "document.querySelector('svg.map').closest('.card')";
        browser.driver.executeScript(frame + ".scrollLeft = 40");
        console.application.execute("DECLARE @h UNIQUEIDENTIFIER;" + order(7, 12));
        eventually(() -> assertThat(browser.texts(".edge"))
                .anyMatch(edge -> edge.contains(shop(7) + " to " + shop(12)) && edge.contains("2 waiting")));
        assertThat(browser.driver.executeScript("return " + frame + ".scrollLeft"))
                .isEqualTo(40L);
    }

    @Test
    void fortyServicesHaveWholeLabelsAnEdgeForEachPairAndAFocus() throws IOException {
        var script = new StringBuilder("BEGIN TRANSACTION; DECLARE @h UNIQUEIDENTIFIER; CREATE QUEUE Market;");
        IntStream.range(0, SHOPS)
                .forEach(i -> script.append("CREATE SERVICE [" + shop(i) + "] ON QUEUE Market ([DEFAULT]);"));
        IntStream.range(1, SHOPS).forEach(i -> script.append(order((i - 1) / 4, i)));
        console.application.execute(script + order(1, 5) + order(7, 12) + order(3, 1) + "COMMIT");

        browser.open("map");
        eventually(() -> assertThat(browser.texts(".edge title"))
                .filteredOn(title -> title.startsWith("//market.example/"))
                .hasSize(SHOPS + 1));
        assertThat(browser.texts(".box .title"))
                .containsAll(IntStream.range(0, SHOPS).mapToObj(MapPageIT::shop).toList());
        assertThat(browser.driver.executeScript("""
                return [...document.querySelectorAll('.box text')]
                    .filter(text => text.getBBox().width > text.parentNode.querySelector('rect').getBBox().width).length""")).isEqualTo(0L);
        browser.photograph("map");
        browser.onAPhone(MapPageIT::aRenewalKeepsTheScrolling);

        browser.click(By.cssSelector("svg a[href*='Shop1&']"));
        browser.sees("h1", shop(1));
        eventually(() -> assertThat(browser.texts(".box .title"))
                .containsExactlyInAnyOrder(shop(0), shop(1), shop(3), shop(5), shop(6), shop(7), shop(8)));
        browser.sees(".edge", shop(1) + " to " + shop(5), "2 sent", "2 waiting");
        browser.photograph("map-focus");
        browser.click(By.linkText("Definition"));
        browser.sees(".definition", "CREATE SERVICE [" + shop(1) + "]");

        console.application.execute("BEGIN TRANSACTION;"
                + IntStream.range(0, SHOPS)
                        .mapToObj(i -> "DROP SERVICE [" + shop(i) + "];")
                        .collect(Collectors.joining())
                + "DROP QUEUE Market; COMMIT");
    }
}
