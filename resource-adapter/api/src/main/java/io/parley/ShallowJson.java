package io.parley;

import jakarta.json.bind.JsonbException;
import java.io.IOException;
import java.io.Reader;

/** Passes JSON on until it is nested too deep. Binding is recursive, and would overflow the stack. */
final class ShallowJson extends Reader {
    private static final int MAX_DEPTH = 128;

    private final Reader source;
    private int depth;
    private boolean inString;
    private boolean escaped;

    ShallowJson(Reader source) {
        this.source = source;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        int read = source.read(into, offset, length);
        for (int i = 0; i < read; i++) {
            follow(into[offset + i]);
        }
        return read;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private void follow(char next) {
        if (inString) {
            inString = escaped || next != '"';
            escaped = !escaped && next == '\\';
        } else if (next == '"') {
            inString = true;
        } else if (next == '}' || next == ']') {
            depth--;
        } else if ((next == '{' || next == '[') && ++depth > MAX_DEPTH) {
            throw new JsonbException("objects and arrays are nested more than " + MAX_DEPTH + " deep");
        }
    }
}
