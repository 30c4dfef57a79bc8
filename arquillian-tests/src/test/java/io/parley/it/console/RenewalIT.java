package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** How pages keep up to date, on a desk and on a phone, and how one leaves. */
@Tag("derby-only")
class RenewalIT extends InBrowser {
    private static Object script(String text) {
        return browser.driver.executeScript(text);
    }

    @Test
    void aPageSaysWhenItIsNotRenewedAndHowOldItsFiguresAre() {
        browser.open("");
        browser.sees("#age", "Live", " s old");

        script("getSelection().selectAllChildren(document.querySelector('h1'))");
        browser.sees("#age", "Not renewed while text is selected");
        console.application.execute(Apps.service("Porch"));
        eventually(() -> assertThat(browser.texts("#age").get(0)).matches(".* are ([4-9]|\\d\\d+) s old"));
        assertThat(browser.texts("main").get(0)).doesNotContain("Porch");

        script("getSelection().empty()");
        browser.sees("#queues", "Porch");
        browser.sees("#age", "Live");

        script("window.fetch = () => Promise.reject(new TypeError())");
        browser.sees("#age", "Not renewed: The server does not answer.");
    }

    @Test
    void onAPhoneEachPageFitsAndARenewalKeepsFocusAndScrolling() throws IOException {
        browser.onAPhone(() -> {
            for (String path : List.of(
                    "failures",
                    "dialogs",
                    "transmission",
                    "map",
                    "schedules",
                    "rates",
                    "topics",
                    "definitions",
                    "audit",
                    "script",
                    "diagnose?from=Waiter&to=Nobody",
                    "queue?name=Waiter",
                    "")) {
                browser.open(path);
                assertThat(
                                script(
                                        "return [...document.querySelectorAll('html, .masthead nav')].some(e => e.scrollWidth > e.clientWidth)"))
                        .as("/%s overflows", path)
                        .isEqualTo(false);
            }
            browser.sees("#queues", "Waiter");
            browser.photograph("phone");
            script("""
                    document.querySelector('#queues tr[id$="=Waiter"] button').focus();
                    document.querySelector('#queues .card').scrollLeft = 90""");

            console.application.execute(Apps.service("Attic"));
            browser.sees("#queues", "Attic");

            assertThat(script("return document.querySelector('#queues .card').scrollLeft"))
                    .isEqualTo(90L);
            assertThat(script("return document.activeElement.value")).isEqualTo("Waiter");
        });
    }

    @Test
    void afterSigningOutTheBrowserNoLongerHasThePassword() {
        try {
            browser.open("definitions");
            browser.click(By.linkText("Sign out"));
            browser.sees("h1", "You have signed out");

            browser.open("definitions");
            assertThat(browser.texts(".masthead")).isEmpty();
            assertThat(browser.complaints()).isNotEmpty().allMatch(complaint -> complaint.contains("401"));
        } finally {
            Installation.ADMIN.signIn(browser);
        }
        browser.open("definitions");
        browser.sees(".user", "chef");
    }
}
