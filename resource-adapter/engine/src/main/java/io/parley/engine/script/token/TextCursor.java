package io.parley.engine.script.token;

import io.parley.engine.script.finding.ScriptPosition;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a text that knows its line and column, whichever way the lines end. It holds only the text near it. */
public final class TextCursor {
    private static final Pattern REST_OF_LINE = Pattern.compile("[^\\r\\n]*+");
    private static final int PIECE = 1024;

    private final Reader unread;
    private final String file;
    private String window = "";
    private int index;
    private int line;
    private int column = 1;

    public TextCursor(String file, Reader text, int firstLine) {
        this.line = firstLine;
        this.file = file;
        this.unread = text;
    }

    boolean atEnd() {
        return !has(1);
    }

    /** The character so far ahead, or the one just behind; zero beyond either end. */
    char peek(int ahead) {
        return has(ahead + 1) && index + ahead >= 0 ? window.charAt(index + ahead) : 0;
    }

    boolean sees(String expected) {
        return has(expected.length()) && window.startsWith(expected, index);
    }

    /** What the pattern matches here, or null. */
    @Nullable
    Matcher match(Pattern pattern) {
        while (true) {
            Matcher matcher = pattern.matcher(window).region(index, window.length());
            boolean found = matcher.lookingAt();
            if (!matcher.hitEnd() || !readMore()) {
                return found ? matcher : null;
            }
        }
    }

    public char next() {
        char taken = peek(0);
        index++;
        column++;
        if (taken == '\n' || (taken == '\r' && peek(0) != '\n')) {
            line++;
            column = 1;
        }
        return taken;
    }

    /** Takes characters that have been seen, among which there is no line break. */
    String take(int length) {
        index += length;
        column += length;
        return window.substring(index - length, index);
    }

    String takeLine() {
        Matcher rest = match(REST_OF_LINE);
        return take(rest == null ? 0 : rest.end() - rest.start());
    }

    int line() {
        return line;
    }

    public ScriptPosition position() {
        return new ScriptPosition(file, line, column);
    }

    private boolean has(int count) {
        while (window.length() - index < count) {
            if (!readMore()) {
                return false;
            }
        }
        return true;
    }

    /** Doubles what lies ahead, so that a long token costs linear time. */
    private boolean readMore() {
        char[] piece = new char[Math.max(PIECE, window.length() - index)];
        try {
            int count = unread.read(piece);
            if (count > 0) {
                int passed = Math.max(index - 1, 0);
                window = window.substring(passed) + new String(piece, 0, count);
                index -= passed;
            }
            return count > 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
