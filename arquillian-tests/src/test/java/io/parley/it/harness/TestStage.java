package io.parley.it.harness;

import io.parley.demo.scenario.Examples;
import io.parley.demo.scenario.Stage;
import io.parley.demo.server.Distribution;
import io.parley.demo.server.Ports;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the demo's scenarios on this run's database. The examples' EAR takes the place of the shared adapter. */
public final class TestStage implements Stage, AutoCloseable {
    private final Distribution distribution = SharedServer.setup().distribution();
    private final List<Server> servers = new ArrayList<>();
    private Examples examples;

    @Override
    public Server startServer(String name, Map<String, String> properties) throws Exception {
        ServerSetup setup = ServerSetup.create(distribution, Databases.name() + "-" + name, Ports.free());
        Map<String, String> settings = Databases.create();
        settings.put("deploy", "false");
        setup.install(settings);
        var server = new Server(setup, ServerSetup.QUICK_JVM, line -> {});
        servers.add(server);
        server.start();
        properties.forEach(server.management()::setProperty);
        server.management().deploy(distribution.examples());
        return server;
    }

    @Override
    public Examples examples() throws IOException {
        if (examples == null) {
            examples = new Examples(SharedServer.setup());
            SharedServer.removeAdapter();
            SharedServer.management().deploy(distribution.examples());
        }
        return examples;
    }

    /** The server that the scenario has started last. */
    public ServerSetup latest() {
        return servers.get(servers.size() - 1).setup();
    }

    @Override
    public void say(String line) {
        System.out.println(line);
    }

    @Override
    public void close() throws IOException {
        for (Server server : servers) {
            server.close();
        }
        if (examples != null) {
            SharedServer.management()
                    .undeploy(distribution.examples().getFileName().toString());
            SharedServer.restoreAdapter();
        }
    }
}
