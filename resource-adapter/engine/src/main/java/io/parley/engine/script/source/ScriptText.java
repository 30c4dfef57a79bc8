package io.parley.engine.script.source;

import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Turns a script's bytes into text: by the byte-order mark, else as UTF-8, else as Windows-1252. */
public final class ScriptText {
    private static final Charset WINDOWS = Charset.forName("windows-1252");
    private static final int SAMPLE = 512;

    private ScriptText() {}

    public static String text(ScriptSource source, Consumer<Finding> findings) {
        String text = decode(source.content(), ScriptPosition.startOf(source.name()), findings);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private static String decode(byte[] bytes, ScriptPosition start, Consumer<Finding> findings) {
        Charset charset = encodingOf(bytes);
        var unread = ByteBuffer.wrap(bytes);
        try {
            return charset.newDecoder().decode(unread).toString();
        } catch (CharacterCodingException e) {
            if (!charset.equals(StandardCharsets.UTF_8) || startsWith(bytes, 0xEF, 0xBB, 0xBF)) {
                throw new ScriptException(
                        start,
                        0,
                        "The file starts as " + charset + " but is not that at byte " + unread.position()
                                + "; save it again as UTF-8.");
            }
            String text = new String(bytes, WINDOWS);
            if (text.indexOf('\uFFFD') >= 0) {
                throw new ScriptException(
                        start,
                        0,
                        "The file is neither UTF-8 nor, at byte " + text.indexOf('\uFFFD')
                                + ", Windows-1252; save it again as UTF-8.");
            }
            findings.accept(Finding.of(
                    Finding.Kind.WARNING,
                    start,
                    "The file is not UTF-8, and was read as Windows-1252; save it as UTF-8 if names look wrong."));
            return text;
        }
    }

    private static Charset encodingOf(byte[] bytes) {
        if (startsWith(bytes, 0xFF, 0xFE, 0, 0)) {
            return Charset.forName("UTF-32LE");
        }
        if (startsWith(bytes, 0, 0, 0xFE, 0xFF)) {
            return Charset.forName("UTF-32BE");
        }
        if (startsWith(bytes, 0xFF, 0xFE) || mostlyZero(bytes, 1)) {
            return StandardCharsets.UTF_16LE;
        }
        return startsWith(bytes, 0xFE, 0xFF) || mostlyZero(bytes, 0)
                ? StandardCharsets.UTF_16BE
                : StandardCharsets.UTF_8;
    }

    /** Whether every other byte is zero as often as in UTF-16 without a mark. */
    private static boolean mostlyZero(byte[] bytes, int first) {
        int length = Math.min(bytes.length, SAMPLE);
        int zeros = 0;
        for (int i = first; i < length; i += 2) {
            zeros += bytes[i] == 0 ? 1 : 0;
        }
        return zeros * 4 > length;
    }

    private static boolean startsWith(byte[] bytes, int... mark) {
        return bytes.length >= mark.length && IntStream.range(0, mark.length).allMatch(i -> bytes[i] == (byte) mark[i]);
    }
}
