package io.parley.demo.server;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The process of a server or an application, with what it has printed. */
public final class HostProcess {
    private static final int STOP_SECONDS = 60;
    private static final int KEPT_LINES = 20_000;
    private static final Pattern COLOURS = Pattern.compile("\\e\\[[0-9;]*m");

    private final Process process;
    private final Deque<String> printed = new ArrayDeque<>();

    /** Each line that the process prints goes to {@code console}. */
    public HostProcess(Process process, Consumer<String> console) {
        this.process = process;
        var reader = new Thread(() -> forward(console), "host-console");
        reader.setDaemon(true);
        reader.start();
    }

    public static HostProcess launch(ProcessBuilder command, Consumer<String> console) throws IOException {
        return new HostProcess(command.redirectErrorStream(true).start(), console);
    }

    /** The command that starts a JVM like this one, set for a quick start. */
    public static ProcessBuilder java(Object... arguments) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(ServerSetup.QUICK_JVM);
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return new ProcessBuilder(command);
    }

    /** The last lines that it has printed. */
    public synchronized List<String> printed() {
        return List.copyOf(printed);
    }

    public long count(String words) {
        return printed().stream().filter(line -> line.contains(words)).count();
    }

    /** Waits for a line with these words, and throws if the process ends first. */
    public void await(String words) throws Exception {
        await("the words '" + words + "'", () -> count(words) > 0);
    }

    /** Waits for something that the process is to do. */
    public void await(String what, Callable<Boolean> done) throws Exception {
        ProcessWait.await(what, () -> {
            boolean alive = process.isAlive();
            boolean isDone = done.call();
            if (!isDone && !alive) {
                throw new IllegalStateException(
                        "The process ended before " + what + ":\n" + String.join("\n", printed()));
            }
            return isDone;
        });
    }

    public Process process() {
        return process;
    }

    /** The JVM itself, which a launcher may have started. */
    public ProcessHandle jvm() {
        return process.descendants().findFirst().orElse(process.toHandle());
    }

    /** Ends it at once, as a crash would. */
    public void kill() {
        List<ProcessHandle> all = Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    /** Shuts it down in good order, and kills it if that takes over a minute. */
    public void stop() {
        // Through the handle, which leaves the output open for the last lines.
        jvm().destroy();
        process.onExit()
                .completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS)
                .join();
        kill();
    }

    private void forward(Consumer<String> console) {
        try (BufferedReader lines = process.inputReader()) {
            lines.lines().map(line -> COLOURS.matcher(line).replaceAll("")).forEach(line -> {
                keep(line);
                console.accept(line);
            });
        } catch (IOException | UncheckedIOException e) {
            console.accept("The output ended: " + e);
        }
    }

    private synchronized void keep(String line) {
        printed.add(line);
        if (printed.size() > KEPT_LINES) {
            printed.remove();
        }
    }
}
