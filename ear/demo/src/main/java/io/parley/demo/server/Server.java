package io.parley.demo.server;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wildfly.core.launcher.Launcher;
import org.wildfly.core.launcher.StandaloneCommandBuilder;

/** A WildFly process. It can be stopped or killed and started again, and keeps its data and deployments. */
public final class Server implements AutoCloseable {
    private static final int STOP_SECONDS = 60;

    private final ServerSetup setup;
    private final List<String> javaOptions;
    private final Consumer<String> console;
    private final Management management;
    private volatile @Nullable Process process;

    /** Each line that the server prints goes to {@code console}. */
    public Server(ServerSetup setup, List<String> javaOptions, Consumer<String> console) {
        this.setup = setup;
        this.javaOptions = List.copyOf(javaOptions);
        this.console = console;
        this.management = new Management(setup);
    }

    public ServerSetup setup() {
        return setup;
    }

    public Management management() {
        return management;
    }

    /** Returns when the server takes requests. */
    public void start() throws Exception {
        var command = StandaloneCommandBuilder.of(setup.distribution().wildfly())
                .setBaseDirectory(setup.folder())
                .addJavaOptions(javaOptions)
                .addJavaOptions(setup.javaOptions());
        Process started = Launcher.of(command)
                .setDirectory(setup.folder())
                .setRedirectErrorStream(true)
                .launch();
        process = started;
        var reader = new Thread(() -> forward(started), "wildfly-console");
        reader.setDaemon(true);
        reader.start();
        Patience.await("WildFly to start; see " + setup.log(), () -> {
            if (!started.isAlive()) {
                throw new IllegalStateException("WildFly stopped while starting; see " + setup.log());
            }
            return management.isRunning();
        });
    }

    private void forward(Process source) {
        try (BufferedReader lines = source.inputReader()) {
            lines.lines().forEach(console);
        } catch (IOException | UncheckedIOException e) {
            console.accept("The server's output ended: " + e);
        }
    }

    /** Whether the process is there. */
    public boolean isAlive() {
        Process running = process;
        return running != null && running.isAlive();
    }

    /** The process, once the server has been started. */
    public ProcessHandle process() {
        return Objects.requireNonNull(process).toHandle();
    }

    /** Ends the process at once, as a crash would. */
    public void kill() {
        Process running = process;
        if (running != null) {
            running.destroyForcibly().onExit().join();
        }
    }

    /** Shuts the server down in good order, and kills it if that takes over a minute. */
    public void stop() {
        Process running = process;
        if (running != null) {
            // Through the handle, which leaves the output open for the server's last lines.
            running.toHandle().destroy();
            running.onExit()
                    .completeOnTimeout(running, STOP_SECONDS, TimeUnit.SECONDS)
                    .join();
            kill();
        }
    }

    @Override
    public void close() throws IOException {
        try {
            management.close();
        } finally {
            stop();
        }
    }
}
