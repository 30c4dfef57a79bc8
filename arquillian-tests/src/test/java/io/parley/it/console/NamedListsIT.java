package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The lists of definitions. */
@Tag("derby-only")
class NamedListsIT extends InBrowser {
    @Test
    void aLongListIsFilteredByNameAndPagedBothWays() throws IOException {
        console.application.execute(IntStream.range(100, 305)
                .mapToObj(number -> "CREATE MESSAGE TYPE [Menu & " + number + "];")
                .collect(Collectors.joining()));
        browser.open("definitions?kind=MESSAGE_TYPE");

        browser.driver.findElement(By.cssSelector(".filter [name=text]")).sendKeys("menu &", Keys.ENTER);
        browser.sees(".total", "205 definitions");
        browser.click(By.linkText("Next page"));
        eventually(() -> assertThat(browser.texts(".definition h3")).hasSize(5).startsWith("Menu & 300"));
        browser.click(By.linkText("Previous page"));
        eventually(() -> assertThat(browser.driver.findElements(By.cssSelector(".definition")))
                .hasSize(200));
    }

    @Test
    void aFilterThatMatchesNothingSaysSo() {
        Map.of("", "queue", "schedules", "schedule", "rates", "limited queue", "topics", "topic")
                .forEach((page, noun) -> {
                    browser.open(page + "?text=nothing+of+the+kind");
                    browser.sees("main", "No " + noun + " has this text in its name.", "0 " + noun + "s");
                });
    }
}
