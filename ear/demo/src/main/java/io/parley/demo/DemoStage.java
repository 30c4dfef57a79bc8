package io.parley.demo;

import io.parley.demo.scenario.Examples;
import io.parley.demo.server.Distribution;
import io.parley.demo.server.Ports;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.PrivateServer;
import io.parley.engine.testing.TestDatabase;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** WildFly servers, each with a new folder and database, which print what the examples and the broker log. */
public final class DemoStage implements DemoHost {
    private static final Pattern PARLEY_LINE =
            Pattern.compile("([0-9:,]+) +[A-Z]+ +\\[io\\.parley[^]]*] \\(.*?\\) (.*)");

    private final Distribution distribution;
    private final DatabaseKind database;
    private final int firstPort;
    private final List<Server> servers = new CopyOnWriteArrayList<>();
    private final List<PrivateServer> databaseServers = new CopyOnWriteArrayList<>();
    private final List<String> consoles = new CopyOnWriteArrayList<>();
    private @Nullable Examples examples;

    /** The first server takes {@code firstPort} if that is free. */
    public DemoStage(Distribution distribution, String database, int firstPort) {
        this.distribution = distribution;
        this.database = DatabaseKind.named(database);
        this.firstPort = firstPort;
    }

    @Override
    public Server startServer(String name, Map<String, String> properties) throws Exception {
        ServerSetup setup = ServerSetup.create(distribution, name, Ports.preferring(firstPort));
        say("Installing Parley in " + setup.folder() + ", with a new database on " + database.label());
        Map<String, String> settings =
                new HashMap<>(database.isShared() ? launchDatabase() : Map.of("database", "derby"));
        settings.put("deploy", "false");
        setup.install(settings);
        consoles.add("The console is at " + setup.uri("/parley-console/") + "  user: demo  password: "
                + setup.addUser("demo", "parley-admin"));
        say("Starting WildFly at " + setup.uri("/"));
        var server = new Server(setup, ServerSetup.QUICK_JVM, line -> show(name, line));
        servers.add(server);
        server.start();
        properties.forEach(server.management()::setProperty);
        say("Deploying " + distribution.examples().getFileName());
        server.management().deploy(distribution.examples());
        return server;
    }

    private Map<String, String> launchDatabase() {
        PrivateServer server = database.launchServer();
        databaseServers.add(server);
        return TestDatabase.at(server.url()).installSettings();
    }

    @Override
    public Examples examples() throws Exception {
        if (examples == null) {
            examples = new Examples(startServer("demo", Map.of()).setup());
        }
        return examples;
    }

    @Override
    public void say(String line) {
        System.out.println(line);
    }

    private void show(String server, String printed) {
        Matcher line = PARLEY_LINE.matcher(printed);
        if (line.matches()) {
            say("  " + line.group(1) + (servers.size() > 1 ? " " + server : "") + "  " + line.group(2));
        }
    }

    @Override
    public void showConsoles() {
        consoles.forEach(this::say);
    }

    @Override
    public boolean isUp() {
        return servers.stream().anyMatch(Server::isAlive);
    }

    @Override
    public synchronized void close() {
        for (Server server : servers) {
            try {
                server.close();
            } catch (IOException e) {
                say("The connection to a server did not close cleanly: " + e);
            }
        }
        servers.clear();
        databaseServers.forEach(PrivateServer::remove);
        databaseServers.clear();
    }
}
