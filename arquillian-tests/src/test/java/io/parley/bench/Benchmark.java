package io.parley.bench;

import java.nio.file.Path;
import java.util.List;

/** Runs the scenarios in WildFly on each database, prints a table and writes it as JSON to the file that it is given. */
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] arguments) throws Exception {
        BenchPlan plan = BenchPlan.fromProperties();
        var results = new Results();
        try {
            for (String database : plan.isOnly("reporting", ThreeServers.SCENARIO, OtherServer.SCENARIO)
                    ? List.<String>of()
                    : plan.databases()) {
                try (var rig = new BenchServer(database)) {
                    rig.start(plan);
                    new StatementCounts(rig, plan, results).run();
                    new Rounds(rig, plan).run(results);
                    new RemoteRounds(rig, plan).run(results);
                    new LargeScenarios(rig, plan, results).run();
                }
            }
            ThreeServers.run(plan, results);
            OtherServer.run(plan, results);
            ReportingRun.run(plan, results);
        } finally {
            System.out.print(results.table());
            results.write(Path.of(arguments[0]));
        }
    }
}
