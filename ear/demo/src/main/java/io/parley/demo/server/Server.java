package io.parley.demo.server;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wildfly.core.launcher.Launcher;
import org.wildfly.core.launcher.StandaloneCommandBuilder;

/** A WildFly process. It can be stopped or killed and started again, and keeps its data and deployments. */
public final class Server implements AutoCloseable {

    private final ServerSetup setup;
    private final List<String> javaOptions;
    private final Consumer<String> console;
    private final Management management;
    private volatile @Nullable HostProcess process;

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
        var started = new HostProcess(
                Launcher.of(command)
                        .setDirectory(setup.folder())
                        .setRedirectErrorStream(true)
                        .launch(),
                console);
        process = started;
        started.await("WildFly has started; see " + setup.log(), management::isRunning);
    }

    /** Whether the process is there. */
    public boolean isAlive() {
        HostProcess running = process;
        return running != null && running.process().isAlive();
    }

    /** The process, once the server has been started. */
    public ProcessHandle process() {
        return running().process().toHandle();
    }

    /** The same, with what it has printed. */
    public HostProcess running() {
        return Objects.requireNonNull(process);
    }

    /** See {@link HostProcess#kill}. */
    public void kill() {
        Optional.ofNullable(process).ifPresent(HostProcess::kill);
    }

    /** See {@link HostProcess#stop}. */
    public void stop() {
        Optional.ofNullable(process).ifPresent(HostProcess::stop);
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
