package io.parley;

import io.parley.internal.ByteOrderMark;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens a body as text: by its byte-order mark, else in the charset that it states, else as UTF-8. */
final class TextDecoding {
    private static final int HEAD_LENGTH = 128;
    private static final Pattern WIDE_XML = Pattern.compile("(\\s\\x00)*<\\x00|(\\x00\\s)*\\x00<");
    private static final Pattern XML_DECLARATION =
            Pattern.compile("<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([A-Za-z][A-Za-z0-9._-]*)[\"']");

    private TextDecoding() {}

    static Reader open(InputStream bytes, @Nullable Charset labelled) throws IOException {
        var in = new PushbackInputStream(bytes, HEAD_LENGTH);
        byte[] head = in.readNBytes(HEAD_LENGTH);
        in.unread(head);
        Optional<ByteOrderMark> mark = ByteOrderMark.of(head);
        in.skipNBytes(mark.map(ByteOrderMark::length).orElse(0));
        Charset charset = mark.isPresent() ? mark.get().charset() : labelled != null ? labelled : unlabelled(head);
        return new InputStreamReader(in, charset.newDecoder());
    }

    /** XML states its own encoding, by the bytes of its first {@code <} or in its declaration. */
    private static Charset unlabelled(byte[] head) throws CharacterCodingException {
        String start = new String(head, StandardCharsets.ISO_8859_1);
        if (WIDE_XML.matcher(start).lookingAt()) {
            return head[0] != 0 ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
        }
        if (start.contains("\0")) {
            // UTF-16 would pass for UTF-8, with a NUL beside each letter.
            throw new CharacterCodingException();
        }
        Matcher declared = XML_DECLARATION.matcher(start);
        if (declared.lookingAt() && Charset.isSupported(declared.group(1))) {
            Charset named = Charset.forName(declared.group(1));
            // A declaration that reads as ASCII cannot be right in naming a wide encoding.
            if (new String(head, 0, 2, named).equals("<?")) {
                return named;
            }
        }
        return StandardCharsets.UTF_8;
    }
}
