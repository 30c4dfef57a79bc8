package io.parley.cli.shell;

import org.jspecify.annotations.Nullable;

/** Where the shell's lines come from. */
public interface Prompt extends AutoCloseable {
    /** Throws away what has been typed since the last statement ran. */
    String RESET = ":reset";

    /** The next line, or null at the end. */
    @Nullable
    String readLine(String prompt);

    /** How many characters fit on a line of output. */
    default int width() {
        return Integer.MAX_VALUE;
    }

    @Override
    default void close() {}
}
