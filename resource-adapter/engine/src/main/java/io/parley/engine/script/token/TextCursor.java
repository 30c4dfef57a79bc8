package io.parley.engine.script.token;

import io.parley.engine.script.finding.ScriptPosition;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a text that knows its line and column, whichever way the lines end. */
public final class TextCursor {
    private final String text;
    private final String file;
    private int index;
    private int line;
    private int lineStart;

    public TextCursor(String file, String text, int firstLine) {
        this.line = firstLine;
        this.file = file;
        this.text = text;
    }

    boolean atEnd() {
        return index >= text.length();
    }

    /** The character so far ahead, or zero beyond either end. */
    char peek(int ahead) {
        int at = index + ahead;
        return at >= 0 && at < text.length() ? text.charAt(at) : 0;
    }

    boolean sees(String expected) {
        return text.startsWith(expected, index);
    }

    /** What the pattern matches here, or null. */
    @Nullable
    Matcher match(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(index, text.length());
        return matcher.lookingAt() ? matcher : null;
    }

    public char next() {
        char taken = text.charAt(index++);
        if (taken == '\n' || (taken == '\r' && peek(0) != '\n')) {
            line++;
            lineStart = index;
        }
        return taken;
    }

    /** Takes characters among which there is no line break. */
    String take(int length) {
        index += length;
        return text.substring(index - length, index);
    }

    String takeLine() {
        int end = index;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return take(end - index);
    }

    int line() {
        return line;
    }

    public ScriptPosition position() {
        return new ScriptPosition(file, line, index - lineStart + 1);
    }
}
