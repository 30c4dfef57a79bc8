package io.parley.torture;

import io.parley.demo.server.Distribution;
import io.parley.demo.server.Management;
import io.parley.demo.server.Ports;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import io.parley.engine.transport.FaultyProxy;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One WildFly. The other broker reaches it through a proxy, and so does it reach a shared database. */
final class Node implements AutoCloseable {
    static final String APPLICATION = "torture.war";

    private static final int ANSWER_MILLIS = 120_000;

    /** A connection that can be mistreated, and the port that it leads to. */
    record Wire(FaultyProxy proxy, int port) {
        static Wire to(int port) throws IOException {
            return new Wire(new FaultyProxy(() -> port), port);
        }

        boolean isInUse() {
            return proxy.hasConnections();
        }

        /** Breaks what is open, and refuses what is new. */
        void cut() {
            proxy.redirect(() -> 0);
        }

        void mend() {
            proxy.redirect(() -> port);
        }
    }

    private final String name;
    private final Wire fromPeer = Wire.to(Ports.free());
    private final Wire toDatabase;
    private final AtomicInteger waitsForDatabase = new AtomicInteger();
    private final Server server;
    private volatile CompletableFuture<?> started = new CompletableFuture<>();

    /** The wire is null on Derby. */
    Node(String name, Wire toDatabase, Map<String, Object> properties) throws IOException {
        this.name = name;
        this.toDatabase = toDatabase;
        List<String> options = new ArrayList<>(ServerSetup.QUICK_JVM);
        options.addAll(List.of(
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                // Derby fails an insert that needs new identity values just as another thread compiles one.
                "-Dderby.language.sequence.preallocator=1000000",
                "-Xms768m",
                "-Xmx768m",
                "-Dparley.listenerPort=" + fromPeer.port));
        properties.forEach((property, value) -> options.add("-D" + property + "=" + value));
        server = new Server(
                ServerSetup.create(Distribution.ofBuild(), "torture-" + name, Ports.free()), options, this::hear);
    }

    void install(Map<String, String> settings) throws Exception {
        Path file = folder().resolve("configuration/standalone.xml");
        Files.writeString(file, LeanConfiguration.trim(Files.readString(file)));
        server.setup().install(settings);
        Files.writeString(file, LeanConfiguration.shortenPoolWait(Files.readString(file)));
    }

    /** Begins to start the server. */
    void start() {
        started = Background.start(server::start);
    }

    void awaitStart() {
        started.join();
    }

    /** Throws if it could not start. */
    boolean isUp() {
        if (!started.isDone()) {
            return false;
        }
        awaitStart();
        return true;
    }

    /** With SIGKILL. */
    void kill() {
        started = new CompletableFuture<>();
        server.kill();
    }

    /** Begins to start a server that has died by itself, even while it was starting. Returns whether it had. */
    boolean startIfDead() {
        boolean dead = started.isDone() && !server.isAlive();
        if (dead) {
            start();
        }
        return dead;
    }

    boolean isRunning() {
        return started.isDone() && server.isAlive();
    }

    boolean discardsLethalMessage() {
        try {
            return isRunning() && Boolean.parseBoolean(call("discard-lethal"));
        } catch (IOException dead) {
            return false;
        }
    }

    ProcessHandle process() {
        return server.process();
    }

    /** Runs a step of the application, and returns its answer. */
    String call(Object... path) throws IOException {
        String step = Stream.of(path).map(String::valueOf).collect(Collectors.joining("/"));
        var http = (HttpURLConnection)
                server.setup().uri("/torture/" + step).toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestMethod("POST");
        http.setReadTimeout(ANSWER_MILLIS);
        int status = http.getResponseCode();
        try (InputStream body = status == HttpURLConnection.HTTP_OK ? http.getInputStream() : http.getErrorStream()) {
            String answer = body == null ? "" : new String(body.readAllBytes(), StandardCharsets.UTF_8);
            if (status != HttpURLConnection.HTTP_OK) {
                throw new IOException(
                        status == HttpURLConnection.HTTP_CONFLICT ? answer : "HTTP " + status + "\n" + answer);
            }
            return answer;
        }
    }

    /** The kinds of work that have not committed here since that time; empty if all have. */
    String stillSince(Instant time) {
        if (!isUp()) {
            return "starting";
        }
        try {
            return call("still", Duration.between(time, Instant.now()).toMillis());
        } catch (IOException e) {
            return e.toString();
        }
    }

    Wire fromPeer() {
        return fromPeer;
    }

    Optional<Wire> toDatabase() {
        return Optional.ofNullable(toDatabase);
    }

    Management management() {
        return server.management();
    }

    /** How often the adapter has logged that a deployment is waiting for the database. */
    int waitsForDatabase() {
        return waitsForDatabase.get();
    }

    private void hear(String line) {
        if (line.contains("PRLY0905")) {
            waitsForDatabase.incrementAndGet();
        }
    }

    Path folder() {
        return server.setup().folder();
    }

    @Override
    public String toString() {
        return name;
    }

    @Override
    public void close() throws IOException {
        kill();
        server.close();
        fromPeer.proxy.close();
        if (toDatabase != null) {
            toDatabase.proxy.close();
        }
    }
}
