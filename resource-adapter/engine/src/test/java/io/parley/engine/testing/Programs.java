package io.parley.engine.testing;

import java.io.File;
import java.util.Arrays;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Installed programs that some tests need. */
public final class Programs {
    private Programs() {}

    /** Finds a program. Without it this skips the calling test loudly, or fails it when {@code CI=true}. */
    public static String require(String name) {
        return Stream.concat(
                        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)),
                        Stream.of("/usr/sbin", "/sbin", "/usr/local/sbin"))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .map(File::getAbsolutePath)
                .findFirst()
                .orElseThrow(() -> missing(name));
    }

    private static RuntimeException missing(String name) {
        String message = "The program " + name + " was not found. Install it.";
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            return new IllegalStateException("CI=true, so all tests must run. " + message);
        }
        String rule = "*".repeat(100);
        System.err.printf("%n%s%nA TEST IS SKIPPED. %s%n%s%n%n", rule, message, rule);
        return new TestAbortedException(message);
    }
}
