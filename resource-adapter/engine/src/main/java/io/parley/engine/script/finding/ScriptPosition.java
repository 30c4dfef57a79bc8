package io.parley.engine.script.finding;

/** A place in a script. Lines and columns count from 1. */
public record ScriptPosition(String file, int line, int column) {
    /** The start of a file, for what concerns all of it. */
    public static ScriptPosition startOf(String file) {
        return new ScriptPosition(file, 1, 1);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
