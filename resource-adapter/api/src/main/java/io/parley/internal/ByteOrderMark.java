package io.parley.internal;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The bytes with which text may start, to say which encoding it is in. */
public record ByteOrderMark(Charset charset) {
    /** UTF-32 comes first, since its little-endian mark starts with that of UTF-16. */
    private static final List<ByteOrderMark> ALL = Stream.of("UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE", "UTF-8")
            .map(name -> new ByteOrderMark(Charset.forName(name)))
            .toList();

    /** The mark that these bytes start with. */
    public static Optional<ByteOrderMark> of(byte[] start) {
        return ALL.stream().filter(mark -> mark.opens(start)).findFirst();
    }

    public int length() {
        return bytes().length;
    }

    private boolean opens(byte[] text) {
        return text.length >= length() && Arrays.equals(bytes(), Arrays.copyOf(text, length()));
    }

    private byte[] bytes() {
        return "\uFEFF".getBytes(charset);
    }
}
