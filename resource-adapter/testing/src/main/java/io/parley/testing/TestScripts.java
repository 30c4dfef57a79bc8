package io.parley.testing;

import io.parley.BrokerException;
import io.parley.engine.script.source.ClasspathScripts;
import io.parley.engine.script.source.ScriptSource;
import java.util.List;

/** The definitions that a test asks for by their place on the class path. */
final class TestScripts {
    private TestScripts() {}

    static List<ScriptSource> standard() {
        return ClasspathScripts.required(loader());
    }

    static ScriptSource named(String name) {
        return ClasspathScripts.all(loader(), name.replaceFirst("^/", "")).stream()
                .findFirst()
                .orElseThrow(() ->
                        new BrokerException("The class path has no resource '" + name + "'; give its whole path."));
    }

    private static ClassLoader loader() {
        return Thread.currentThread().getContextClassLoader();
    }
}
