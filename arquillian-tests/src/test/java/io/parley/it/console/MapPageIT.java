package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** Who talks to whom. */
@Tag("derby-only")
class MapPageIT extends InBrowser {
    private static final int SHOPS = 40;

    /** The boxes and labels that touch another or leave the picture, and the boxes that an arrow runs through. */
    private static final String CLASHES = """
            const svg = document.querySelector('svg.map');
            const frame = svg.getBoundingClientRect();
            const parts = [...svg.querySelectorAll('.box, .figures')].map(part => [part, part.getBoundingClientRect()]);
            const points = [...svg.querySelectorAll('.edge > path')].flatMap(path => Array.from({length: 60},
                (_, i) => path.getPointAtLength(path.getTotalLength() * i / 60).matrixTransform(svg.getScreenCTM())));
            const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            const crossed = a => points.some(p => p.x > a.left + 2 && p.x < a.right - 2 && p.y > a.top + 2 && p.y < a.bottom - 2);
            return parts.filter(([part, a]) => parts.some(([other, b]) => other !== part && meet(a, b))
                    || a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom
                    || part.matches('.box') && crossed(a))
                .map(([part]) => part.parentNode.textContent)""";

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
        browser.driver.executeScript("window.firstBox = document.querySelector('.box')");
        console.application.execute("DECLARE @h UNIQUEIDENTIFIER;" + order(20, 21) + order(7, 12));
        eventually(() -> assertThat(browser.texts(".edge"))
                .anyMatch(edge -> edge.contains(shop(7) + " to " + shop(12)) && edge.contains("2 waiting")));
        assertThat(browser.driver.executeScript("return " + frame + ".scrollLeft"))
                .isEqualTo(40L);
        assertThat(browser.texts(".edge title")).contains(shop(20) + " to " + shop(21));
        assertThat(browser.driver.executeScript(CLASHES)).isEqualTo(List.of());
        assertThat(browser.driver.executeScript("return firstBox.isConnected")).isEqualTo(true);
    }

    @Test
    void fortyServicesHaveWholeLabelsAnEdgeForEachPairAndAFocus() throws IOException {
        var script = new StringBuilder("BEGIN TRANSACTION; DECLARE @h UNIQUEIDENTIFIER; CREATE QUEUE Market;");
        IntStream.range(0, SHOPS)
                .forEach(i -> script.append("CREATE SERVICE [" + shop(i) + "] ON QUEUE Market ([DEFAULT]);"));
        IntStream.range(1, SHOPS).forEach(i -> script.append(order((i - 1) / 4, i)));
        console.application.execute(
                script + order(1, 5) + order(7, 12) + order(3, 1) + order(1, 0) + order(9, 9) + "COMMIT");

        browser.open("map");
        eventually(() -> assertThat(browser.texts(".edge title"))
                .filteredOn(title -> title.startsWith("//market.example/"))
                .hasSize(SHOPS + 3));
        assertThat(browser.texts(".box .title"))
                .containsAll(IntStream.range(0, SHOPS).mapToObj(MapPageIT::shop).toList());
        assertThat(browser.driver.executeScript("""
                return [...document.querySelectorAll('.box text')]
                    .filter(text => text.getBBox().width > text.parentNode.querySelector('rect').getBBox().width).length""")).isEqualTo(0L);
        eventually(() -> assertThat(browser.texts("svg.map[width]")).hasSize(1));
        assertThat(browser.driver.executeScript(CLASHES)).isEqualTo(List.of());
        browser.photograph("map");
        browser.onAPhone(MapPageIT::aRenewalKeepsTheScrolling);

        browser.click(By.cssSelector("svg a[href*='Shop1&']"));
        browser.sees("h1", shop(1));
        eventually(() -> assertThat(browser.texts(".box .title"))
                .containsExactlyInAnyOrder(shop(0), shop(1), shop(3), shop(5), shop(6), shop(7), shop(8)));
        eventually(() -> assertThat(browser.texts(".edge"))
                .anySatisfy(edge -> assertThat(edge).contains(shop(1) + " to " + shop(5), "2 sent", "2 waiting")));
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
