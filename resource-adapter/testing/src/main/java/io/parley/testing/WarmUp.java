package io.parley.testing;

import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.ScriptSource;
import io.parley.engine.script.SqlcmdVariables;
import io.parley.standalone.internal.Host;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** While Derby starts for the first test, another core loads what is needed next. A failure here recurs there. */
final class WarmUp {
    private static final AtomicBoolean BEGUN = new AtomicBoolean();

    private WarmUp() {}

    @SuppressWarnings("FutureReturnValueIgnored") // see above
    static void begin(List<ScriptSource> scripts) {
        if (!BEGUN.getAndSet(true)) {
            CompletableFuture.runAsync(() -> {
                Host.prepare();
                ScriptReader.read(scripts, scripts, new SqlcmdVariables(System::getProperty));
            });
            CompletableFuture.runAsync(WarmUp::loadClasses);
        }
    }

    /** The build has listed the classes of a {@link Rehearsal}, in the order that it needed them. */
    private static void loadClasses() {
        try (InputStream list = WarmUp.class.getResourceAsStream("classes.txt")) {
            if (list != null) {
                for (String line : new String(list.readAllBytes(), StandardCharsets.UTF_8)
                        .lines()
                        .toList()) {
                    load(line.split(" ", 2)[0].replace('/', '.'));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void load(String name) {
        try {
            if (!name.startsWith("@") && !name.startsWith("#")) {
                Class.forName(name, false, WarmUp.class.getClassLoader());
            }
        } catch (ClassNotFoundException | LinkageError e) {
            // Another JDK or another version of a library has other classes.
        }
    }
}
