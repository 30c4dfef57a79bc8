package io.parley.testing;

import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.standalone.pool.OwnManager;
import io.parley.testing.internal.Preloader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** While Derby starts for the first test, another core loads what is needed next. A failure here recurs there. */
final class WarmUp {
    private static final AtomicBoolean BEGUN = new AtomicBoolean();

    private WarmUp() {}

    @SuppressWarnings("FutureReturnValueIgnored") // see above
    static void begin(List<ScriptSource> scripts) {
        Preloader.begin();
        if (!BEGUN.getAndSet(true)) {
            CompletableFuture.runAsync(() -> {
                OwnManager.get();
                ScriptReader.read(scripts, scripts, new SqlcmdVariables(System::getProperty));
            });
        }
    }
}
