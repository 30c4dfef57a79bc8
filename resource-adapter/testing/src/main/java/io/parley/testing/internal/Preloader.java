package io.parley.testing.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Loads the classes that a first test needs, which is half of its work, on another thread. It initialises none of them,
 * so a run without a broker is left as it was.
 */
public final class Preloader {
    private static final AtomicBoolean BEGUN = new AtomicBoolean();

    /** Begins while JUnit is still looking for tests. */
    public static final class WithJUnit implements LauncherSessionListener {
        @Override
        public void launcherSessionOpened(LauncherSession session) {
            begin();
        }
    }

    private Preloader() {}

    public static void begin() {
        if (!BEGUN.getAndSet(true)) {
            var thread = new Thread(Preloader::loadAll, "parley-preloader");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void loadAll() {
        try (InputStream list = Preloader.class.getResourceAsStream("/io/parley/testing/classes.txt")) {
            if (list != null) {
                for (String line : new String(list.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1)) {
                    if (!line.isBlank() && !line.startsWith("@") && !line.startsWith("#")) {
                        load(line.strip().split(" ", 2)[0].replace('/', '.'));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void load(String name) {
        try {
            Class.forName(name, false, Preloader.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            // Another JDK or another version of a library has other classes.
        }
    }
}
