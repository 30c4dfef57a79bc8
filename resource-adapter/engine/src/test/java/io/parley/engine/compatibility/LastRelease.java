package io.parley.engine.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Derby;
import io.parley.engine.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.opentest4j.TestAbortedException;

/** Runs {@code Workload.java} on the build of the last release, in a process of its own. */
final class LastRelease implements AutoCloseable {
    private static final String PROPERTY = "parley.test.lastRelease";
    private static final String MISSING = "The tests with the last release are skipped. Build it with"
            + " .ci/build-release, and give its class path as -D" + PROPERTY + ".";
    private static final int KILLED = 128 + 9;

    private final String classPath = System.getProperty(PROPERTY, "");
    private final Path folder;
    private final TestDatabase first;
    private final Supplier<TestDatabase> opener;

    /** With a new database. Without the build it skips the test, or fails it when {@code CI=true}. */
    LastRelease(DatabaseKind kind, Path folder) {
        if (classPath.isBlank()) {
            assertThat(Boolean.parseBoolean(System.getenv("CI"))).as(MISSING).isFalse();
            System.err.println(MISSING);
            throw new TestAbortedException(MISSING);
        }
        this.folder = folder;
        if (kind == DatabaseKind.DERBY) {
            opener = () -> Derby.onDisk(folder.resolve("database"));
            try (TestDatabase created = opener.get()) {
                first = TestDatabase.at(created.url());
            }
        } else {
            first = kind.newDatabase();
            opener = () -> TestDatabase.at(first.url());
        }
    }

    String url() {
        return first.url();
    }

    /** Close it before another process runs, since embedded Derby is open in only one. */
    TestDatabase open() {
        return opener.get();
    }

    /** Checks the exit status, and returns what the program printed. */
    String run(int status, String... task) throws IOException, InterruptedException {
        Process process = start(task);
        try {
            int exit = process.waitFor();
            assertThat(exit).as(printed()).isEqualTo(status);
            return printed();
        } finally {
            process.destroyForcibly();
        }
    }

    /** Ends the program by SIGKILL once it has printed this. */
    void killAfter(String text, String... task) throws IOException, InterruptedException {
        Process process = start(task);
        try {
            while (process.isAlive() && !printed().contains(text)) {
                Thread.sleep(50);
            }
        } finally {
            process.destroyForcibly();
        }
        int exit = process.waitFor();
        assertThat(exit).as(printed()).isEqualTo(KILLED);
    }

    @Override
    public void close() {
        first.close();
    }

    private Process start(String... task) throws IOException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path source = Path.of(System.getProperty("basedir", ""), "src/test/fixtures/Workload.java");
        var command = new ArrayList<>(List.of(
                java.toString(), "-cp", classPath, source.toAbsolutePath().toString(), url()));
        command.addAll(List.of(task));
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("printed.txt").toFile())
                .start();
    }

    private String printed() throws IOException {
        return Files.readString(folder.resolve("printed.txt"));
    }
}
