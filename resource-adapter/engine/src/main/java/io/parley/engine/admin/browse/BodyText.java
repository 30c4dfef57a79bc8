package io.parley.engine.admin.browse;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.engine.dialog.Bodies;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The start of a body, as text for people to read.
 *
 * @param latin1 whether it was read as Latin-1, since it names no charset and is not UTF-8
 */
public record BodyText(String text, boolean latin1) {
    /** Latin-1 as Windows writes it, with the euro sign and curly quotes. */
    public static final Charset LATIN_1 = Charset.forName("windows-1252");

    private static final int LINE = 140;
    /** What formats such as FIX and HL7 put between their fields. */
    private static final Pattern SEPARATOR = Pattern.compile("[\\x01-\\x03\\x0B\\x0C\\x1B-\\x1F]");

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\t\\n\\r]]");
    private static final char CONTROL_PICTURES = '\u2400';

    /** Up to {@code most} characters, with each separator as its visible symbol. Empty for binary data. */
    public static Optional<BodyText> of(Body body, int most) {
        return decoded(body, most)
                .map(text -> new BodyText(text, false))
                .or(() -> body.charset().isPresent()
                        ? Optional.empty()
                        : decoded(body.withCharset(LATIN_1), most).map(text -> new BodyText(text, true)))
                .flatMap(BodyText::visible);
    }

    /** A line for a list. A long body is kept in pieces, which a list does not fetch. */
    public static String line(Body body) {
        if (body.length() > Bodies.MAX_INLINE) {
            return "";
        }
        return of(body, LINE + 1)
                .map(start -> shortened(start.text).replaceAll("\\s+", " "))
                .orElseGet(() -> "0x" + HexFormat.of().formatHex(bytes(body, LINE / 2)));
    }

    /** Up to {@code most} bytes. */
    public static byte[] bytes(Body body, int most) {
        try (InputStream in = body.asStream()) {
            return in.readNBytes(most);
        } catch (IOException e) {
            throw new BrokerException("The body cannot be read: " + e.getMessage(), e);
        }
    }

    private static String shortened(String text) {
        return text.length() > LINE ? text.substring(0, text.offsetByCodePoints(text.length(), -2)) + "…" : text;
    }

    private Optional<BodyText> visible() {
        String shown = SEPARATOR
                .matcher(text)
                .replaceAll(found ->
                        Character.toString(CONTROL_PICTURES + found.group().charAt(0)));
        boolean mostlyText = SEPARATOR.matcher(text).results().count() * 3 <= text.length();
        return mostlyText && !CONTROL.matcher(shown).find()
                ? Optional.of(new BodyText(shown, latin1))
                : Optional.empty();
    }

    /** Up to {@code most} characters, as a handler would read them. Empty if they do not decode. */
    public static Optional<String> decoded(Body body, int most) {
        var start = CharBuffer.allocate(most);
        try (Reader in = body.asReader()) {
            int read = 0;
            while (read >= 0 && start.hasRemaining()) {
                read = in.read(start);
            }
        } catch (IOException | BrokerException notText) {
            return Optional.empty();
        }
        start.flip();
        boolean cutsAPair = start.hasRemaining() && Character.isHighSurrogate(start.get(start.limit() - 1));
        return Optional.of(start.limit(start.limit() - (cutsAPair ? 1 : 0)).toString());
    }
}
