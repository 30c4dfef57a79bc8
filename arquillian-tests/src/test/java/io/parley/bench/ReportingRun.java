package io.parley.bench;

import io.parley.demo.scenario.Examples;
import io.parley.demo.scenario.ReportingScenario;
import io.parley.demo.scenario.Stage;
import io.parley.demo.server.Distribution;
import io.parley.demo.server.Ports;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import io.parley.engine.testing.TestDatabase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@code reporting} example with a million rows, between two servers of its own. It checks the rows itself. */
final class ReportingRun implements Stage, AutoCloseable {
    private static final String SCENARIO = "reporting";
    private static final List<String> JVM = List.of("-Xmx1g", "-XX:+UseParallelGC");

    private final String database;
    private final List<AutoCloseable> started = new ArrayList<>();
    private long start;

    private ReportingRun(String database) {
        this.database = database;
    }

    /** Runs on the last of the plan's databases. The time includes taking the orders, the kill and the restart. */
    static void run(BenchPlan plan, Results results) throws Exception {
        if (!plan.wants(SCENARIO)) {
            return;
        }
        int rows = plan.scaled(50_000) * 20;
        try (var stage = new ReportingRun(plan.databases().get(plan.databases().size() - 1))) {
            System.out.println(stage.database + ": " + SCENARIO);
            new ReportingScenario(rows).run(stage);
            results.add(
                    new Results.Key(SCENARIO, stage.database, 8, "parley", "s for " + rows + " rows"),
                    (System.nanoTime() - stage.start) / 1e9);
        }
    }

    @Override
    public Server startServer(String name, Map<String, String> properties) throws Exception {
        Map<String, String> settings = new HashMap<>(Map.of("database", database));
        if (BenchPlan.DATABASES.get(database).isShared()) {
            TestDatabase shared = BenchPlan.DATABASES.get(database).newDatabase();
            started.add(0, shared);
            settings = shared.installSettings();
        }
        settings.put("deploy", "false");
        ServerSetup setup = ServerSetup.create(Distribution.ofBuild(), "bench-" + name, Ports.free());
        setup.install(settings);
        var server = new Server(setup, JVM, line -> {});
        started.add(0, server);
        server.start();
        properties.forEach(server.management()::setProperty);
        server.management().deploy(setup.distribution().examples());
        start = System.nanoTime();
        return server;
    }

    @Override
    public Examples examples() {
        throw new UnsupportedOperationException("This scenario starts its own servers");
    }

    @Override
    public void say(String line) {
        System.out.println(line);
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable resource : started) {
            resource.close();
        }
    }
}
