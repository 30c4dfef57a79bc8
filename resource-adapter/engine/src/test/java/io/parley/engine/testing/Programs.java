package io.parley.engine.testing;

import java.io.File;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Installed programs that some tests need. */
public final class Programs {
    private static final Set<String> TOLD = ConcurrentHashMap.newKeySet();

    private Programs() {}

    /** Finds a program. Without it this skips the calling test loudly, or fails it when {@code CI=true}. */
    public static String require(String name) {
        return find(name).orElseThrow(() -> new TestAbortedException(missing(name)));
    }

    /** The same, for a caller that does its own skipping. */
    static Optional<String> find(String name) {
        Optional<String> found = Stream.concat(
                        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)),
                        Stream.of("/usr/sbin", "/sbin", "/usr/local/sbin"))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .map(File::getAbsolutePath)
                .findFirst();
        if (found.isEmpty() && Boolean.parseBoolean(System.getenv("CI"))) {
            throw new IllegalStateException("CI=true, so all tests must run. " + missing(name));
        }
        if (found.isEmpty() && TOLD.add(name)) {
            String rule = "*".repeat(100);
            System.err.printf("%n%s%n%s ALL THAT NEEDS IT IS SKIPPED.%n%s%n%n", rule, missing(name), rule);
        }
        return found;
    }

    private static String missing(String name) {
        return "The program " + name + " was not found. Install it.";
    }
}
