package io.parley.testing;

import io.parley.engine.activation.Program;
import org.jspecify.annotations.Nullable;

/** Counts a program's calls, and keeps a failed assertion, which the engine would take for one more failed attempt. */
final class WatchedProgram implements Program {
    private final Program program;
    private long calls;
    private @Nullable AssertionError failed;

    WatchedProgram(Program program) {
        this.program = program;
    }

    @Override
    public Class<?> type() {
        return program.type();
    }

    @Override
    public Instance open() throws Exception {
        Instance instance = program.open();
        return (handler, arguments) -> {
            calls++;
            try {
                return instance.call(handler, arguments);
            } catch (AssertionError e) {
                failed = failed == null ? e : failed;
                throw e;
            }
        };
    }

    long calls() {
        return calls;
    }

    void throwFailedAssertion() {
        AssertionError first = failed;
        failed = null;
        if (first != null) {
            throw first;
        }
    }
}
