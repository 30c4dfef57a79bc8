package io.parley.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Chromium;
import io.parley.it.harness.SharedServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** A test of the console's pages. All share one browser, which is signed in as an administrator. */
abstract class InBrowser extends WithConsole {
    static Chromium browser;

    @BeforeAll
    static void openBrowser() {
        if (browser == null) {
            browser = new Chromium();
            SharedServer.afterThisPackage(() -> {
                browser.close();
                browser = null;
            });
            Installation.ADMIN.signIn(browser);
        }
    }

    /** It leaves the page too, which would go on asking the server. */
    @AfterEach
    void theBrowserHadNothingToComplainOf() {
        browser.driver.get("about:blank");
        assertThat(browser.complaints()).isEmpty();
    }
}
