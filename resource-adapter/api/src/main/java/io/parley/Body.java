package io.parley;

import io.parley.internal.ExactText;
import io.parley.internal.JsonMappers;
import io.parley.internal.binding.XmlBinding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A message's content: bytes, which the broker stores untouched, with their content type and charset.
 *
 * <p>Immutable, and readable any number of times, except for one made by {@link #stream(InputStream)}.
 */
public final class Body {
    /** The longest body, in bytes. */
    public static final long MAX_LENGTH = Integer.MAX_VALUE;

    private static final Body EMPTY = new Body(InputStream::nullInputStream, 0, null, null);
    private static final int MAX_CONTENT_TYPE_LENGTH = 256;

    private final Supplier<InputStream> source;
    private final long length;
    private final @Nullable String contentType;
    private final @Nullable Charset charset;

    private Body(Supplier<InputStream> source, long length, @Nullable String contentType, @Nullable Charset charset) {
        this.source = source;
        this.length = length;
        this.contentType = contentType;
        this.charset = charset;
    }

    /** No bytes. */
    public static Body empty() {
        return EMPTY;
    }

    /** A copy of these bytes, with no content type. */
    public static Body bytes(byte[] bytes) {
        return owning(present(bytes).clone(), null, null);
    }

    /** Plain text, in UTF-8. */
    public static Body text(String text) {
        return utf8(text, "text/plain");
    }

    /**
     * XML in UTF-8. A string is taken as XML as it stands. Any other object is a record, or of a class that Jakarta XML
     * Binding maps. One of which something would be dropped is refused.
     */
    public static Body xml(Object value) {
        return utf8(value instanceof String text ? text : XmlBinding.write(present(value)), "application/xml");
    }

    /**
     * JSON in UTF-8. A string is taken as JSON as it stands; any other object goes through Jakarta JSON Binding, which
     * refuses one of which something would be dropped. In Spring Boot it goes through the application's own mapper.
     */
    public static Body json(Object value) {
        return utf8(value instanceof String text ? text : JsonMappers.write(present(value)), "application/json");
    }

    /** The rest of a stream. The send reads it to its end, a piece at a time, and closes it. It can be sent once. */
    public static Body stream(InputStream stream) {
        var unread = new AtomicReference<@Nullable InputStream>(present(stream));
        Supplier<InputStream> once = () -> {
            InputStream taken = unread.getAndSet(null);
            if (taken == null) {
                throw new BrokerException("This body's stream has been read already; make a new Body for each use.");
            }
            return taken;
        };
        return new Body(once, -1, null, null);
    }

    /** Content of a known length that can be opened any number of times, such as a file. */
    public static Body stream(Supplier<InputStream> opener, long length) {
        if (length < 0) {
            throw new BrokerException(8430, "A body's length cannot be " + length + "; use stream(InputStream).");
        }
        return new Body(present(opener), length, null, null);
    }

    /** The same bytes, labelled with a media type such as {@code application/pdf}. */
    public Body withContentType(String mediaType) {
        if (mediaType.length() > MAX_CONTENT_TYPE_LENGTH || mediaType.chars().anyMatch(Character::isISOControl)) {
            throw new BrokerException("A content type must be up to " + MAX_CONTENT_TYPE_LENGTH
                    + " characters, without control characters.");
        }
        return new Body(source, length, ExactText.STORED.require("The content type", mediaType), charset);
    }

    /** The same bytes, labelled with the charset that they are in. */
    public Body withCharset(Charset encoding) {
        return new Body(source, length, contentType, Objects.requireNonNull(encoding));
    }

    /** The media type, if the sender gave one. */
    public Optional<String> contentType() {
        return Optional.ofNullable(contentType);
    }

    /** The charset, if the sender gave one. */
    public Optional<Charset> charset() {
        return Optional.ofNullable(charset);
    }

    /** The number of bytes, or -1 for a stream that has yet to be sent. */
    public long length() {
        return length;
    }

    /** Whether there are no bytes. */
    public boolean isEmpty() {
        return length == 0;
    }

    /** Opens the bytes. This is the way to read a body that should not be in memory as a whole. */
    public InputStream asStream() {
        return source.get();
    }

    /** A copy of the bytes. */
    public byte[] asBytes() {
        try (InputStream in = asStream()) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /**
     * Opens the bytes as text, without a byte-order mark. The encoding is that of the mark; failing that, the labelled
     * charset; failing that, the one that XML states by its first bytes; failing that, UTF-8. Bytes that are not text in
     * that encoding fail the read, and so does a zero byte among the first 128 of a body that states no encoding,
     * since that is likely to be UTF-16.
     */
    public Reader asReader() {
        InputStream bytes = asStream();
        try {
            return TextDecoding.open(bytes, charset);
        } catch (IOException e) {
            try {
                bytes.close();
            } catch (IOException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw unreadable(e);
        }
    }

    /** The text, decoded as by {@link #asReader()}. */
    public String asText() {
        try (Reader in = asReader()) {
            var text = new StringWriter();
            in.transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /**
     * Binds the XML to a record, or to a class by Jakarta XML Binding. It refuses a value that does not fit its field, a
     * missing primitive, another root element or namespace, and a DTD. Unknown elements are passed over.
     */
    public <T> T asXml(Class<T> type) {
        try (Reader in = asReader()) {
            return XmlBinding.read(in, type);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /**
     * Binds the JSON to a class, by Jakarta JSON Binding. It refuses a value that does not fit its field, and a missing
     * primitive. Unknown names are passed over. In Spring Boot the application's own mapper decides.
     */
    public <T> T asJson(Class<T> type) {
        return JsonMappers.read(asText(), type);
    }

    /** Describes the body without its content, so it is safe to log. */
    @Override
    public String toString() {
        return "Body[" + (length < 0 ? "stream" : length + " bytes") + (contentType == null ? "" : ", " + contentType)
                + "]";
    }

    private static Body utf8(String text, String contentType) {
        ExactText.ENCODED.require(8430, "The text", present(text));
        return owning(text.getBytes(StandardCharsets.UTF_8), contentType, StandardCharsets.UTF_8);
    }

    private static Body owning(byte[] bytes, @Nullable String contentType, @Nullable Charset charset) {
        return new Body(() -> new ByteArrayInputStream(bytes), bytes.length, contentType, charset);
    }

    private static <T> T present(@Nullable T content) {
        if (content == null) {
            throw new BrokerException(8433, "A message body cannot be null; use Body.empty().");
        }
        return content;
    }

    private BrokerException unreadable(IOException e) {
        return new BrokerException(
                e instanceof CharacterCodingException
                        ? this + " is not text in its encoding; label it by withCharset, or read it as bytes."
                        : this + " could not be read: " + e.getMessage(),
                e);
    }
}
