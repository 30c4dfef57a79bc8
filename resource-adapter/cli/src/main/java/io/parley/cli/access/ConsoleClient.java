package io.parley.cli.access;

import io.parley.BrokerException;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls the API of a console. It follows no redirect, so the password goes only where the user said. */
public final class ConsoleClient {
    /** The body of an answer that is no success. */
    public record Refusal(@Nullable String message, int number) {}

    private interface BodyReader {
        String read(InputStream body) throws IOException;
    }

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(20);
    private static final Jsonb JSON = JsonbBuilder.create();

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();
    private final URI root;
    private final String authorization;

    public ConsoleClient(URI root, String user, String password) {
        this.root = root;
        this.authorization =
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
    }

    /** The console's address with a slash at its end; a bare host stands for the usual path. Empty if it is no address. */
    public static Optional<URI> address(String text) {
        try {
            var uri = new URI(text.replaceFirst("/*$", "/"));
            boolean plain = uri.getHost() != null
                    && uri.getUserInfo() == null
                    && uri.getQuery() == null
                    && uri.getFragment() == null;
            return plain && Set.of("http", "https").contains(String.valueOf(uri.getScheme()))
                    ? Optional.of(uri.getPath().equals("/") ? uri.resolve("parley-console/") : uri)
                    : Optional.empty();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** Reads a record, or an array of them. The parameters are those of {@link #query}. */
    <T> T get(String path, Class<T> type, @Nullable Object... parameters) {
        return parsed(text(path + query(parameters)), type);
    }

    public String text(String path) {
        return send(request(path).build());
    }

    /** Asks for a change that has no result. */
    public void post(String path, Object body) {
        send(posting(path, body));
    }

    public <T> T post(String path, Object body, Class<T> type) {
        return parsed(send(posting(path, body)), type);
    }

    /** Posts, and passes on each line of the answer as it comes. If the reader throws, the connection is closed. */
    <T> void postForLines(String path, Object body, Class<T> type, Consumer<T> reader) {
        send(posting(path, body), answer -> {
            var lines = new BufferedReader(new InputStreamReader(answer, StandardCharsets.UTF_8));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                reader.accept(parsed(line, type));
            }
            return "";
        });
    }

    /** The parameters are names and values; a null value is left out. */
    static String query(@Nullable Object... parameters) {
        var query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int i = 0; i < parameters.length; i += 2) {
            Object value = parameters[i + 1];
            if (value != null) {
                query.add(parameters[i] + "=" + URLEncoder.encode(value.toString(), StandardCharsets.UTF_8));
            }
        }
        return query.toString();
    }

    private HttpRequest posting(String path, Object body) {
        return request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.toJson(body)))
                .build();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(root.resolve("api/" + path)).header("Authorization", authorization);
    }

    private String send(HttpRequest request) {
        return send(request, ConsoleClient::whole);
    }

    private String send(HttpRequest request, BodyReader success) {
        String doubt =
                request.method().equals("POST") ? " The change may or may not be made; look before you try again." : "";
        try {
            HttpResponse<InputStream> response = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
                if (response.statusCode() / 100 != 2) {
                    throw refusal(response, whole(body), doubt);
                }
                return success.read(body);
            }
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw new BrokerException(
                    "Nothing answers at " + root + "; check the address, and that the server is running.", e);
        } catch (IOException e) {
            throw new BrokerException("The connection to " + root + " failed: " + e.getMessage() + "." + doubt, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BrokerException("The server's answer was not waited for." + doubt, e);
        }
    }

    private static String whole(InputStream body) throws IOException {
        return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    }

    private BrokerException refusal(HttpResponse<?> response, String body, String doubt) {
        if (response.statusCode() == 401) {
            return new BrokerException(
                    "The server refused the user or the password; give them by --user and PARLEY_PASSWORD.");
        }
        boolean json = response.headers().firstValue("Content-Type").orElse("").startsWith("application/json");
        String message = json ? parsed(body, Refusal.class).message : null;
        return new BrokerException(
                message != null
                        ? message
                        : root + " answered with status " + response.statusCode()
                                + "; check that parley-console.war is deployed there."
                                + (response.statusCode() >= 500 ? doubt : ""));
    }

    private <T> T parsed(String json, Class<T> type) {
        try {
            return JSON.fromJson(json, type);
        } catch (JsonbException e) {
            throw new BrokerException("The answer of " + root + " is not that of a Parley console of this version.", e);
        }
    }
}
