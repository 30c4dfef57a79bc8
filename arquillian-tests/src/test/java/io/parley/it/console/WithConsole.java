package io.parley.it.console;

import io.parley.it.app.InWildFly;
import io.parley.it.harness.SharedServer;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;

/** A test of the console. All share one installation and one broker, so each needs names of its own. */
@InWildFly
abstract class WithConsole {
    static Installation console;

    @BeforeAll
    static void install() throws IOException {
        if (console == null) {
            console = new Installation();
            SharedServer.afterThisPackage(() -> {
                console.close();
                console = null;
            });
        }
    }
}
