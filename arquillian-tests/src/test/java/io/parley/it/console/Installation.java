package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.it.harness.Apps;
import io.parley.it.harness.Chromium;
import io.parley.it.harness.Remote;
import io.parley.it.harness.SharedServer;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/** The console beside the shared adapter, with three users and an application to look at. */
final class Installation implements AutoCloseable {
    private static final String APPLICATION = "restaurant";

    record User(String name, String password) {
        static User withRole(String name, String role) throws IOException {
            return new User(name, SharedServer.setup().addUser(name, role));
        }

        void signIn(Chromium browser) {
            browser.signIn(SharedServer.setup(), name, password);
        }

        String authorization() {
            return "Basic "
                    + Base64.getEncoder().encodeToString((name + ":" + password).getBytes(StandardCharsets.UTF_8));
        }
    }

    static final User ADMIN = user("chef", "parley-admin");
    static final User VIEWER = user("viewer", "parley-viewer");
    static final User OUTSIDER = user("outsider", "accounting");

    final Remote application = new Remote(SharedServer.setup(), APPLICATION);
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    Installation() throws IOException {
        SharedServer.deploy(Apps.war(APPLICATION, Apps.service("Waiter"), Apps.service("Kitchen", Apps.ONE_ATTEMPT))
                .addClass(Kitchen.class));
        SharedServer.management().deploy(built("console", "parley-console.war"));
    }

    /** What one of the adapter's modules has built. */
    static Path built(String module, String file) {
        return Path.of(System.getProperty("parley.build.root"), "resource-adapter", module, "target", file);
    }

    static URI uri(String path) {
        return SharedServer.setup().uri("/parley-console/" + path);
    }

    /** A request with no user if that is null, and with further headers as names and values. A whole URL names another server. */
    HttpResponse<String> send(User user, String method, String path, String body, String... headers) {
        var request = HttpRequest.newBuilder(path.startsWith("http:") ? URI.create(path) : uri(path))
                .timeout(Duration.ofMinutes(2))
                .method(method, BodyPublishers.ofString(body));
        if (user != null) {
            request.header("Authorization", user.authorization());
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        return http.sendAsync(request.build(), BodyHandlers.ofString()).join();
    }

    HttpResponse<String> get(User user, String path) {
        return send(user, "GET", path, "");
    }

    HttpResponse<String> post(User user, String path, String json) {
        return send(user, "POST", path, json, "Content-Type", "application/json");
    }

    JsonValue json(String path) {
        HttpResponse<String> response = get(VIEWER, path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Json.createReader(new StringReader(response.body())).readValue();
    }

    /** Orders a dish, and returns its failure once it is parked. */
    JsonObject burn(String dish) {
        application.send("Waiter", "Kitchen", dish);
        eventually(() -> assertThat(failuresOf(dish))
                .extracting(failure -> failure.getString("state"))
                .containsExactly("PARKED"));
        return failuresOf(dish).get(0);
    }

    List<JsonObject> failuresOf(String dish) {
        return json("api/failures?queue=Kitchen").asJsonArray().getValuesAs(JsonObject.class).stream()
                .filter(failure -> failure.getString("reason").endsWith("Burnt: " + dish))
                .toList();
    }

    /** Begins a dialog from the waiter, and sends bodies on it, each given as a T-SQL expression. */
    void converse(String to, List<String> bodies) {
        application.execute("DECLARE @h UNIQUEIDENTIFIER; BEGIN DIALOG @h FROM SERVICE Waiter TO SERVICE N'" + to
                + "' WITH ENCRYPTION = OFF;"
                + bodies.stream()
                        .map(body -> "SEND ON CONVERSATION @h (" + body + ");")
                        .collect(Collectors.joining("\n")));
    }

    @Override
    public void close() {
        SharedServer.management().undeploy("parley-console.war");
        SharedServer.management().undeploy(APPLICATION + ".war");
    }

    private static User user(String name, String role) {
        try {
            return User.withRole(name, role);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
