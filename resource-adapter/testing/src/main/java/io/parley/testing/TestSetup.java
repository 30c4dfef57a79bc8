package io.parley.testing;

import io.parley.engine.script.source.ScriptSource;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link TestBroker} starts for each test.
 *
 * @param serverUrl null for in-memory Derby
 */
record TestSetup(
        Supplier<List<ScriptSource>> scripts, @Nullable String serverUrl, List<Class<?>> beans) {
    TestSetup(Supplier<List<ScriptSource>> scripts) {
        this(scripts, null, List.of());
    }
}
