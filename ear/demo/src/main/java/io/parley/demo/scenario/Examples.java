package io.parley.demo.scenario;

import io.parley.demo.server.ServerSetup;
import jakarta.json.Json;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;

/** Calls the REST resources of the examples on one server. */
public final class Examples {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final URI server;

    public Examples(ServerSetup server) {
        this(server.uri("/"));
    }

    /** The examples of the server at this address. */
    public Examples(URI server) {
        this.server = server;
    }

    /** The address of a resource, such as {@code orders}. */
    public URI uri(String resource) {
        return server.resolve("/examples/" + resource);
    }

    /** Throws unless the answer is a success. */
    public JsonValue get(String resource) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(uri(resource)));
    }

    /** Throws unless the answer is a success. */
    public JsonValue post(String resource, JsonValue body) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(uri(resource))
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(body.toString())));
    }

    private JsonValue send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response =
                http.send(request.timeout(Duration.ofMinutes(5)).build(), BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) {
            throw new IOException(response.uri() + " answered " + response.statusCode() + ": " + response.body());
        }
        if (response.body().isEmpty()) {
            return JsonValue.NULL;
        }
        try (var reader = Json.createReader(new StringReader(response.body()))) {
            return reader.readValue();
        }
    }
}
