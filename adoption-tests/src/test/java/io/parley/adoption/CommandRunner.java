package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.demo.server.ServerSetup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs commands as a reader would type them. */
record CommandRunner(Path folder, Map<String, String> environment) {
    /** Returns what they printed, and fails at the first that does. */
    String run(String commands) {
        var builder = new ProcessBuilder("sh", "-ec", commands)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.matches("PARLEY_.*|PG.*|MAVEN_(?!OPTS).*"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAVA_TOOL_OPTIONS", String.join(" ", ServerSetup.QUICK_JVM));
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("the exit code of:%n%s%n%s", commands, output)
                    .isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Defines a command that stands for these words and its own arguments. */
    static String alias(String name, Object... words) {
        return Stream.of(words)
                .map(word -> "'" + word.toString().replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", name + "() { ", " \"$@\"; }\n"));
    }
}
