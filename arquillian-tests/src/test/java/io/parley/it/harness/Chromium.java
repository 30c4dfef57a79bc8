package io.parley.it.harness;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.demo.server.ServerSetup;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.opentest4j.TestAbortedException;

/** The system's Chromium, headless and signed in to the console. */
public final class Chromium implements AutoCloseable {
    private static final String MISSING =
            "Install Chromium and its driver (on Debian: chromium and chromium-driver), or name them with"
                    + " -Dparley.test.chromium and -Dparley.test.chromedriver.";

    public final ChromeDriver driver;

    private URI console;

    /** Without a browser this says loudly that the tests are skipped, and fails when {@code CI=true}. */
    public Chromium() {
        Optional<Path> browser = find("parley.test.chromium", "chromium", "chromium-browser", "google-chrome");
        Optional<Path> chromedriver = find("parley.test.chromedriver", "chromedriver");
        if (browser.isEmpty() || chromedriver.isEmpty()) {
            if (Boolean.parseBoolean(System.getenv("CI"))) {
                throw new IllegalStateException("CI=true, so the browser tests must run. " + MISSING);
            }
            String rule = "*".repeat(100);
            System.err.printf("%n%s%nALL BROWSER TESTS ARE SKIPPED.%n%s%n%s%n%n", rule, MISSING, rule);
            throw new TestAbortedException(MISSING);
        }
        var options = new ChromeOptions()
                .setBinary(browser.get().toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + ServerSetup.HOST,
                        "--window-size=1280,1000");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver.get().toFile())
                        .build(),
                options);
    }

    /** The browser remembers the password, as it does one that is typed. */
    public void signIn(ServerSetup server, String user, String password) {
        console = server.uri("/parley-console/");
        driver.get(console.toString().replace("://", "://" + user + ":" + password + "@") + "assets/parley.svg");
    }

    public void open(String path) {
        driver.get(console + path);
    }

    /** The text of each match, all read at one moment, since parts of a page are replaced as it runs. */
    @SuppressWarnings("unchecked")
    public List<String> texts(String selector) {
        return (List<String>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(e => (e.innerText ?? e.textContent).trim())",
                selector);
    }

    /** Waits until the first match shows all of these. */
    public void sees(String selector, String... parts) {
        eventually(() -> assertThat(texts(selector)).first().asString().contains(parts));
    }

    public void click(By target) {
        eventually(() -> {
            try {
                driver.findElement(target).click();
            } catch (NoSuchElementException | StaleElementReferenceException e) {
                throw new AssertionError(e);
            }
        });
    }

    public interface Steps {
        void run() throws IOException;
    }

    public void onAPhone(Steps steps) throws IOException {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 375, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        try {
            steps.run();
        } finally {
            driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    /** What scripts have thrown and the content security policy has blocked since the last call. */
    public List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Leaves pictures in both colour schemes under {@code target/screenshots}, and returns the page's background in each. */
    public List<String> photograph(String name) throws IOException {
        List<String> backgrounds = new ArrayList<>();
        for (String scheme : List.of("dark", "light")) {
            driver.executeCdpCommand(
                    "Emulation.setEmulatedMedia",
                    Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
            Path file = Files.createDirectories(Path.of("screenshots")).resolve(name + "-" + scheme + ".png");
            Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
            backgrounds.add(driver.findElement(By.tagName("body")).getCssValue("background-color"));
        }
        return backgrounds;
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static Optional<Path> find(String property, String... names) {
        String given = System.getProperty(property);
        Stream<Path> candidates = given != null
                ? Stream.of(Path.of(given))
                : Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)));
        return candidates.filter(Files::isExecutable).findFirst();
    }
}
