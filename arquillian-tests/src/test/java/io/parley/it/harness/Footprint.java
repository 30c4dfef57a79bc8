package io.parley.it.harness;

import io.parley.demo.server.Management;
import java.util.List;
import java.util.Map;
import org.jboss.dmr.ModelNode;

/** The threads and database connections that Parley has in the shared server. */
public record Footprint(List<String> threads, int connections) {
    public static Footprint now() {
        Management server = SharedServer.management();
        String dataSource = "/subsystem=datasources/data-source=parley-" + Databases.name();
        // The watchdog's threads belong to the datasource, and last as long as any of its connections.
        server.run(dataSource, "flush-idle-connection-in-pool");
        List<String> threads = server
                .run(
                        "/core-service=platform-mbean/type=threading",
                        "dump-all-threads",
                        Map.of("locked-monitors", false, "locked-synchronizers", false))
                .asList()
                .stream()
                .filter(Footprint::isParleys)
                .map(thread -> thread.get("thread-name").asString())
                .sorted()
                .toList();
        return new Footprint(
                threads,
                server.read(dataSource + "/statistics=pool", "InUseCount").asInt());
    }

    private static boolean isParleys(ModelNode thread) {
        return thread.get("thread-name").asString().startsWith("parley")
                || thread.get("stack-trace").asListOrEmpty().stream()
                        .anyMatch(frame -> frame.get("class-name").asString().startsWith("io.parley."));
    }
}
