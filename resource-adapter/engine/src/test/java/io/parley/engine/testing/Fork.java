package io.parley.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Another JVM on the tests' class path. */
public final class Fork {
    private Fork() {}

    /** What other JVMs do with the database at a URL. */
    public interface Lives {
        void on(String url) throws IOException, InterruptedException;
    }

    /** A new database as other JVMs have left it. This one opens a Derby only after them. */
    public static TestDatabase databaseAfter(DatabaseKind kind, Path folder, Lives lives)
            throws IOException, InterruptedException {
        if (kind == DatabaseKind.DERBY) {
            Path files = folder.resolve("database");
            lives.on("jdbc:derby:" + files + ";create=true");
            return Derby.onDisk(files);
        }
        TestDatabase database = kind.newDatabase();
        lives.on(database.url());
        return database;
    }

    /** Runs a main class in a folder, checks its exit status, and returns what it printed. */
    public static String run(Path folder, int status, String jvmOption, Class<?> main, String... arguments)
            throws IOException, InterruptedException {
        return runUnder(List.of(), folder, status, jvmOption, main, arguments);
    }

    /** The same, with a command that starts the JVM, such as one that limits it. */
    public static String runUnder(
            List<String> starter, Path folder, int status, String jvmOption, Class<?> main, String... arguments)
            throws IOException, InterruptedException {
        Path output = folder.resolve("output.txt");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ArrayList<>(starter);
        command.add(java);
        command.addAll(List.of(jvmOption.split(" ")));
        command.add(main.getName());
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = builder.start();
        try {
            int exit = process.waitFor();
            String printed = Files.readString(output);
            assertThat(exit).as(printed).isEqualTo(status);
            return printed;
        } finally {
            process.destroyForcibly();
        }
    }
}
