package io.parley;

import io.parley.internal.ExactText;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is sent. Immutable: each {@code with} method returns a copy. */
public final class Message {
    /** The longest key or deduplication id, in characters. */
    public static final int MAX_KEY_LENGTH = 256;

    /**
     * The header that says when a message expires, as in {@code 2030-01-01T12:00:00Z}. Only {@link #withTimeToLive} sets
     * it: a send leaves out one that was given as a header, so that passing a message's headers on is harmless.
     */
    public static final String EXPIRY_HEADER = "parley.expires-at";

    private static final Duration DEFAULT_DEDUPLICATION_WINDOW = Duration.ofHours(1);

    private final String type;
    private final Body body;
    private final Map<String, String> headers;
    private final Options options;

    private record Identity(String id, Duration window) {}

    private record Options(
            @Nullable String key,
            Duration delay,
            @Nullable Instant deliveryTime,
            @Nullable Identity identity,
            @Nullable Duration timeToLive) {
        static final Options NONE = new Options(null, Duration.ZERO, null, null, null);
    }

    private Message(String type, Body body, Map<String, String> headers, Options options) {
        this.type = type;
        this.body = body;
        this.headers = headers;
        this.options = options;
    }

    /** A message of the given type. */
    public static Message of(String type, Body body) {
        if (type == null) {
            throw new BrokerException(8428, "The message type is null; name one, or use MessageTypes.DEFAULT.");
        }
        if (body == null) {
            throw new BrokerException(8433, "The body of a '" + type + "' message is null; use Body.empty().");
        }
        return new Message(type, body, Map.of(), Options.NONE);
    }

    /** A message of the given type with an empty body. */
    public static Message of(String type) {
        return of(type, Body.empty());
    }

    /** Adds or replaces a header. All headers together may take 32,000 characters, written as JSON. */
    public Message withHeader(String name, String value) {
        return withHeaders(Collections.singletonMap(name, value));
    }

    /** Adds or replaces several headers. */
    public Message withHeaders(Map<String, String> added) {
        var all = new LinkedHashMap<>(headers);
        added.forEach((name, value) -> {
            if (name == null || value == null) {
                throw new BrokerException("Header '" + name + "' has a null name or value; leave it out instead.");
            }
            all.put(
                    ExactText.ENCODED.require("A header's name", name),
                    ExactText.ENCODED.require("A header's value", value));
        });
        return new Message(type, body, Collections.unmodifiableMap(all), options);
    }

    /** Sets the key. In a channel or topic, messages with the same key stay in order. */
    public Message withKey(String key) {
        return with(new Options(
                checked("key", key), options.delay, options.deliveryTime, options.identity, options.timeToLive));
    }

    /** Holds the message for this long after the send. Later messages of its dialog wait behind it. */
    public Message withDelay(Duration delay) {
        if (delay.isNegative()) {
            throw new BrokerException("The delay " + delay + " is negative; give zero or more.");
        }
        return with(new Options(options.key, delay, null, options.identity, options.timeToLive));
    }

    /** Holds the message until this time, by the database's clock. Later messages of its dialog wait behind it. */
    public Message withDeliveryTime(Instant time) {
        return with(new Options(
                options.key, Duration.ZERO, Objects.requireNonNull(time), options.identity, options.timeToLive));
    }

    /**
     * Makes the message a dead letter unless it is received within this time, which counts from the send or from the end
     * of its delay. Its dialog goes on. The receiver sees the deadline in the header {@link #EXPIRY_HEADER}.
     */
    public Message withTimeToLive(Duration time) {
        if (time.compareTo(Duration.ofMillis(1)) < 0) {
            throw new BrokerException("The time to live " + time + " is empty; give more than zero.");
        }
        return with(new Options(options.key, options.delay, options.deliveryTime, options.identity, time));
    }

    /** The same as {@link #withDeduplicationId(String, Duration)}, with a window of an hour. */
    public Message withDeduplicationId(String id) {
        return withDeduplicationId(id, DEFAULT_DEDUPLICATION_WINDOW);
    }

    /**
     * Makes it safe to send again. For the length of the window, the broker drops any message with the same id from the
     * same service to the same service, or on the same topic. The receiver does not see the id.
     */
    public Message withDeduplicationId(String id, Duration window) {
        if (window.compareTo(Duration.ofMillis(1)) < 0) {
            throw new BrokerException("The deduplication window " + window + " is empty; give more than zero.");
        }
        var identity = new Identity(checked("deduplication id", id), window);
        return with(new Options(options.key, options.delay, options.deliveryTime, identity, options.timeToLive));
    }

    /** The message type's name. */
    public String type() {
        return type;
    }

    /** The content. */
    public Body body() {
        return body;
    }

    /** The headers, in the order that they were added. */
    public Map<String, String> headers() {
        return headers;
    }

    /** See {@link #withKey}. */
    public Optional<String> key() {
        return Optional.ofNullable(options.key);
    }

    /** See {@link #withDelay}; zero unless set. */
    public Duration delay() {
        return options.delay;
    }

    /** See {@link #withDeliveryTime}. */
    public Optional<Instant> deliveryTime() {
        return Optional.ofNullable(options.deliveryTime);
    }

    /** See {@link #withTimeToLive}. */
    public Optional<Duration> timeToLive() {
        return Optional.ofNullable(options.timeToLive);
    }

    /** See {@link #withDeduplicationId(String, Duration)}. */
    public Optional<String> deduplicationId() {
        return Optional.ofNullable(options.identity).map(Identity::id);
    }

    /** See {@link #withDeduplicationId(String, Duration)}; zero without an id. */
    public Duration deduplicationWindow() {
        return options.identity == null ? Duration.ZERO : options.identity.window;
    }

    @Override
    public String toString() {
        return "Message[" + type + ", " + body + "]";
    }

    private Message with(Options changed) {
        return new Message(type, body, headers, changed);
    }

    private static String checked(String what, String text) {
        if (text == null || text.length() > MAX_KEY_LENGTH) {
            throw new BrokerException(
                    "A message's " + what + " must be text of up to " + MAX_KEY_LENGTH + " characters.");
        }
        return ExactText.STORED.require("A message's " + what, text);
    }
}
