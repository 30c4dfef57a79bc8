package io.parley.engine.script.token;

import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;

/** The limit on how deep blocks, parentheses, comments and included files may lie within each other. */
public final class NestingLimit {
    private static final int MAX = 200;
    private static final int TOO_DEEP = 191;

    private NestingLimit() {}

    public static void check(int depth, ScriptPosition at) {
        if (depth > MAX) {
            throw new ScriptException(at, TOO_DEEP, "The script is nested deeper than " + MAX + " levels; flatten it.");
        }
    }
}
