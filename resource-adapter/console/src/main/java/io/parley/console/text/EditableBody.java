package io.parley.console.text;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.console.security.Problem;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A body as text for a form, and the way back to bytes: the original's encoding, byte-order mark and line ends. So
 * only what is edited changes.
 *
 * @param text with the line feeds that a browser gives back
 */
public record EditableBody(Body original, String text, Charset encoding, String mark, String lineEnd) {
    private static final int LONGEST = 256 * 1024;

    /** Empty if it is too long, is no text, or would not come back from a form byte for byte. */
    public static Optional<EditableBody> of(Body body) {
        if (body.length() > LONGEST) {
            return Optional.empty();
        }
        String text;
        try {
            text = body.asText();
        } catch (BrokerException noText) {
            return Optional.empty();
        }
        byte[] bytes = body.asBytes();
        String shown = withLineFeeds(text).replace("\0", "");
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        return Stream.concat(
                        body.charset().filter(Charset::canEncode).stream(),
                        Stream.of(
                                StandardCharsets.UTF_8,
                                StandardCharsets.UTF_16LE,
                                StandardCharsets.UTF_16BE,
                                StandardCharsets.ISO_8859_1))
                .flatMap(encoding ->
                        Stream.of("", "\uFEFF").map(mark -> new EditableBody(body, shown, encoding, mark, lineEnd)))
                .filter(candidate -> Arrays.equals(candidate.bytes(shown), bytes))
                .findFirst();
    }

    /** Refuses a character that the encoding lacks. */
    public Body changedTo(String edited) {
        if (!encoding.newEncoder().canEncode(edited)) {
            throw new Problem.Raised(
                    400, "The text has a character that the body's encoding, " + encoding + ", lacks.");
        }
        Body body = Body.bytes(bytes(withLineFeeds(edited)));
        return original.charset().map(body::withCharset).orElse(body);
    }

    private byte[] bytes(String edited) {
        return (mark + edited.replace("\n", lineEnd)).getBytes(encoding);
    }

    private static String withLineFeeds(String text) {
        return text.replaceAll("\r\n?", "\n");
    }
}
