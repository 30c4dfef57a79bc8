package io.parley.engine.model;

import io.parley.BrokerException;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonReader;
import jakarta.json.JsonString;
import jakarta.json.spi.JsonProvider;
import java.io.StringReader;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Headers are stored as one JSON object, which any SQL client can read. */
public final class Headers {
    private static final int MAX_LENGTH = 32_000;

    private Headers() {}

    /** Looked up at first use, so that messages without headers need no JSON provider. */
    private static final class Json {
        static final JsonProvider PROVIDER = JsonProvider.provider();
    }

    public static @Nullable String encode(Map<String, String> headers) {
        if (headers.isEmpty()) {
            return null;
        }
        // First without the JSON, which would copy whatever was given.
        requireRoom(
                headers.entrySet().stream()
                        .mapToLong(header -> (long) header.getKey().length()
                                + header.getValue().length()
                                + 1)
                        .sum(),
                "over ");
        JsonObjectBuilder object = Json.PROVIDER.createObjectBuilder();
        headers.forEach(object::add);
        String json = object.build().toString();
        requireRoom(json.length(), "");
        return json;
    }

    private static void requireRoom(long length, String qualifier) {
        if (length > MAX_LENGTH) {
            throw new BrokerException("The headers take " + qualifier + length
                    + " characters as JSON, and the limit is " + MAX_LENGTH + "; move the long values to the body.");
        }
    }

    public static Map<String, String> decode(@Nullable String json) {
        if (json == null) {
            return Map.of();
        }
        Map<String, String> headers = new LinkedHashMap<>();
        try (JsonReader reader = Json.PROVIDER.createReader(new StringReader(json))) {
            reader.readObject()
                    .forEach((name, value) ->
                            headers.put(name, value instanceof JsonString text ? text.getString() : value.toString()));
        }
        return Collections.unmodifiableMap(headers);
    }
}
