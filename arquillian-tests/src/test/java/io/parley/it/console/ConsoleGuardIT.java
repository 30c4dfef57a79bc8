package io.parley.it.console;

import static io.parley.it.console.Installation.ADMIN;
import static io.parley.it.console.Installation.OUTSIDER;
import static io.parley.it.console.Installation.VIEWER;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.ServerLog;
import io.parley.it.harness.SharedServer;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Who gets in, what they may change, and what is recorded. */
@Tag("derby-only")
class ConsoleGuardIT extends WithConsole {
    private static final List<String> READS = List.of(
            "",
            "queue?name=Waiter",
            "queue/messages?name=Waiter",
            "failures",
            "dialogs",
            "transmission",
            "map",
            "schedules",
            "rates",
            "topics",
            "api/schedules",
            "api/topics",
            "api/trends",
            "definitions",
            "audit",
            "erase",
            "script",
            "purge?queue=Waiter",
            "failures/all/DISCARD",
            "diagnose?from=Waiter&to=Kitchen",
            "diagnose/findings?from=Waiter&to=Kitchen",
            "assets/page.css",
            "assets/webjars/lodash/4.18.1/lodash.min.js",
            "api/overview",
            "api/diagnose",
            "api/failures",
            "api/failures/groups",
            "api/messages?queue=Waiter",
            "api/audit",
            "api/export");
    private static final List<String> CHANGES = List.of(
            "queue/pause",
            "queue/resume",
            "failures/retry",
            "failures/discard",
            "schedules/pause",
            "schedules/resume",
            "schedules/fire",
            "rates/limit",
            "rates/remove",
            "script/run",
            "script/apply/FORCE",
            "api/schedules/pause",
            "api/schedules/resume",
            "api/schedules/fire",
            "api/rates/limit",
            "api/rates/remove",
            "api/queues/pause",
            "api/queues/resume",
            "api/queues/purge",
            "api/messages/find",
            "api/messages/erase",
            "api/failures/retry",
            "api/failures/discard",
            "api/failures/correct",
            "api/failures/retry-all",
            "api/failures/discard-all",
            "api/apply",
            "api/run");
    private static final String WAITER = "{\"queue\": \"Waiter\"}";
    private static final String FORM = "application/x-www-form-urlencoded";

    @Test
    void nothingIsShownWithoutAPasswordAndARole() {
        // Only once: after several wrong passwords in a row WildFly locks the user out.
        var guesser = new Installation.User(ADMIN.name(), "wrong");
        assertThat(console.get(guesser, "").statusCode()).isEqualTo(401);
        assertThat(console.get(ADMIN, "").statusCode()).isEqualTo(200);
        for (String path : READS) {
            assertThat(console.get(null, path).statusCode()).as(path).isEqualTo(401);
            assertThat(console.get(OUTSIDER, path).statusCode()).as(path).isEqualTo(403);
            assertThat(console.get(VIEWER, path).statusCode()).as(path).isEqualTo(200);
        }
        assertThat(console.get(OUTSIDER, "").body())
                .isEqualTo("The user outsider needs the role parley-viewer or parley-admin.");
    }

    @Test
    void onlyAnAdminChangesAnything() {
        for (String path : CHANGES) {
            assertThat(console.post(null, path, WAITER).statusCode()).as(path).isEqualTo(401);
            assertThat(console.post(VIEWER, path, WAITER)).as(path).satisfies(refusal -> {
                assertThat(refusal.statusCode()).isEqualTo(403);
                assertThat(refusal.body()).contains("needs the role parley-admin");
            });
            assertThat(console.get(ADMIN, path + "?queue=Waiter&name=Waiter").statusCode())
                    .as(path)
                    .isIn(404, 405);
        }
        assertThat(console.application.enabledQueues()).contains("Waiter");
        assertThat(console.get(VIEWER, "queue?name=Waiter").body()).doesNotContain("<button");
    }

    @Test
    void aChangeThatAnotherSiteCouldAskForIsRefused() {
        String own = "http://" + Installation.uri("").getAuthority();
        for (String[] headers : List.of(
                new String[] {"Content-Type", FORM},
                new String[] {"Content-Type", "text/plain; application/json"},
                new String[] {"Content-Type", FORM, "HX-Request", "true", "Sec-Fetch-Site", "cross-site"},
                new String[] {"Content-Type", FORM, "HX-Request", "true", "Sec-Fetch-Site", "same-site"},
                new String[] {"Content-Type", FORM, "HX-Request", "true", "Origin", "http://elsewhere.example"},
                new String[] {"Content-Type", FORM, "HX-Request", "true", "Origin", "null"})) {
            assertThat(console.send(ADMIN, "POST", "queue/pause", "name=Waiter", headers)
                            .statusCode())
                    .as(String.join(" ", headers))
                    .isEqualTo(403);
        }
        assertThat(console.application.enabledQueues()).contains("Waiter");
        var preflight = console.send(ADMIN, "OPTIONS", "api/run", "", "Origin", "http://elsewhere.example");
        assertThat(preflight.headers().firstValue("Access-Control-Allow-Origin"))
                .isEmpty();

        var fromOwnPage = console.send(
                ADMIN,
                "POST",
                "queue/resume",
                "name=Waiter",
                "Content-Type",
                FORM,
                "HX-Request",
                "true",
                "Origin",
                own);
        assertThat(fromOwnPage.statusCode()).isEqualTo(200);
    }

    @Test
    void everyAnswerCarriesThePolicies() {
        for (String path : Stream.concat(READS.stream(), Stream.of("nowhere")).toList()) {
            var headers = console.get(VIEWER, path).headers();
            assertThat(headers.firstValue("Content-Security-Policy").orElseThrow())
                    .as(path)
                    .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
                    .doesNotContain("unsafe");
            assertThat(headers.firstValue("X-Content-Type-Options")).as(path).contains("nosniff");
        }
    }

    @Test
    void aBodyIsDownloadedAndNeverServedAsAPage() {
        String id = console.burn("<p>soup</p>").getString("id");
        var download = console.get(VIEWER, "failures/" + id + "/body");

        assertThat(download.body()).isEqualTo("<p>soup</p>");
        assertThat(download.headers().firstValue("Content-Type")).contains("application/octet-stream");
        assertThat(download.headers().firstValue("Content-Disposition").orElseThrow())
                .startsWith("attachment");
        console.post(ADMIN, "api/failures/discard", "{\"ids\": [\"" + id + "\"]}");
    }

    @Test
    void theLogSaysWhoChangedWhatAndWhoTried() {
        String id = console.burn("stew").getString("id");
        ServerLog log = ServerLog.fromNow(SharedServer.setup());

        console.post(ADMIN, "api/queues/pause", WAITER);
        console.post(VIEWER, "api/queues/resume", WAITER);
        console.post(ADMIN, "api/queues/resume", WAITER);
        console.post(ADMIN, "api/failures/discard", "{\"ids\": [\"" + id + "\"]}");
        console.post(ADMIN, "api/queues/pause", "{\"queue\": \"two\\nlines\"}");

        assertThat(log.lines())
                .filteredOn(line -> line.contains("[io.parley.audit]"))
                .satisfiesExactly(
                        line -> assertThat(line).endsWith("PRLY0070: chef at 127.0.0.1: pause queue Waiter"),
                        line -> assertThat(line)
                                .contains("PRLY0071: viewer at 127.0.0.1: POST /parley-console/api/queues/resume"),
                        line -> assertThat(line).endsWith("PRLY0070: chef at 127.0.0.1: resume queue Waiter"),
                        line -> assertThat(line)
                                .contains("PRLY0070: chef at 127.0.0.1: discard message " + id, "queue Kitchen"),
                        line -> assertThat(line).contains("PRLY0071: chef at 127.0.0.1: pause queue two lines"));
        assertThat(console.get(VIEWER, "audit").body()).contains("pause queue Waiter", id);
    }

    @Test
    void aRequestThatMakesNoSenseIsToldWhy() {
        ServerLog log = ServerLog.fromNow(SharedServer.setup());
        Map.of(
                        "queue",
                        "lacks",
                        "queue?name=Waitor",
                        "Waitor",
                        "queue/messages?name=Waiter&page=x",
                        "is not a place in this list",
                        "transmission?page=x",
                        "is not a place in this list",
                        "dialog?id=12",
                        "is not an id",
                        "dialog?id=" + UUID.randomUUID(),
                        "No dialog has",
                        "failures/" + UUID.randomUUID(),
                        "no longer here",
                        "definitions?kind=TABLE",
                        "nothing at this address",
                        "api/diagnose?from=Waiter",
                        "lacks 'to'",
                        "api/failures?max=0",
                        "ask for 1 or more")
                .forEach((path, reason) -> assertRefused(console.get(VIEWER, path), reason));
        assertRefused(console.post(ADMIN, "api/queues/pause", "{}"), "lacks 'queue'");
        assertRefused(console.post(ADMIN, "api/queues/pause", "{"), "not the JSON");
        assertRefused(console.post(ADMIN, "api/failures/retry", "{\"ids\": []}"), "No message was chosen");
        assertRefused(console.post(ADMIN, "api/failures/retry", "{\"ids\": [null]}"), "is not an id");
        assertRefused(console.post(ADMIN, "api/run", "{}"), "lacks 'scripts'");
        assertRefused(
                console.post(ADMIN, "api/run", "{\"scripts\": [{\"name\": \"a\", \"content\": \"?\"}]}"), "not Base64");
        assertThat(log.errors()).isEmpty();
    }

    @Test
    void aScriptCannotReadTheServersFilesOrProperties() {
        for (String script :
                List.of(":r " + SharedServer.setup().log(), "PRINT '$(jboss.home.dir)'", "PRINT '$(PATH)'")) {
            String content = Base64.getEncoder().encodeToString(script.getBytes(StandardCharsets.UTF_8));
            String answer = console.post(
                            ADMIN,
                            "api/run",
                            "{\"scripts\": [{\"name\": \"a.sql\", \"content\": \"" + content + "\"}]}")
                    .body();
            assertThat(answer).containsAnyOf("that :r names is not there", "has no value", "$(jboss.home.dir)");
        }
    }

    private static void assertRefused(HttpResponse<String> response, String reason) {
        assertThat(response.statusCode())
                .as("%s: %s", response.uri(), response.body())
                .isIn(400, 404);
        assertThat(response.body()).as("%s", response.uri()).contains(reason);
    }
}
