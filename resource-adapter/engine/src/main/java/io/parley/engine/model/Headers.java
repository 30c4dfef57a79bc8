package io.parley.engine.model;

import io.parley.BrokerException;
import io.parley.Message;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonReader;
import jakarta.json.JsonString;
import jakarta.json.spi.JsonProvider;
import java.io.StringReader;
import java.time.DateTimeException;
import java.time.Instant;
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

    /** The headers with this time of expiry or, given null, with none. */
    public static Map<String, String> expiring(Map<String, String> headers, @Nullable Long time) {
        if (time == null && !headers.containsKey(Message.EXPIRY_HEADER)) {
            return headers;
        }
        Map<String, String> changed = new LinkedHashMap<>(headers);
        changed.remove(Message.EXPIRY_HEADER);
        if (time != null) {
            changed.put(Message.EXPIRY_HEADER, Instant.ofEpochMilli(time).toString());
        }
        return changed;
    }

    /** The time of expiry, or {@link StoredMessage#NEVER} if there is none that can be read. */
    public static long expiry(@Nullable String json) {
        String time = json == null || !json.contains(Message.EXPIRY_HEADER)
                ? null
                : decode(json).get(Message.EXPIRY_HEADER);
        try {
            return time == null ? StoredMessage.NEVER : Instant.parse(time).toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            return StoredMessage.NEVER;
        }
    }
}
