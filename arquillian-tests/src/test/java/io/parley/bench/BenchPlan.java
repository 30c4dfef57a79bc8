package io.parley.bench;

import io.parley.engine.testing.DatabaseKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a run covers, from the system properties {@code bench.*}.
 *
 * @param only the scenarios to run; if empty, all but those that run only on request
 * @param seconds how long one measurement should take
 * @param scale multiplies the sizes of the large scenarios
 */
record BenchPlan(Set<String> only, List<String> databases, int warmUps, int rounds, double seconds, double scale) {
    static final Map<String, DatabaseKind> DATABASES = Map.of(
            "derby",
            DatabaseKind.DERBY,
            "postgres",
            DatabaseKind.POSTGRESQL,
            "mariadb",
            DatabaseKind.MARIADB,
            "mysql",
            DatabaseKind.MYSQL);

    private static final List<String> SCENARIOS = List.of(
            "send",
            "drain",
            "drain-grouped",
            "keyless",
            "leased",
            "send-batch",
            "drain-batch",
            "dialog",
            "latency",
            "remote",
            "churn",
            "held-snapshot",
            "idle-dialogs",
            "hot-group",
            "held-heads",
            "scheduled",
            "backlog",
            "three-servers",
            "other-server",
            "statements",
            "reporting");

    private static final Set<String> ON_REQUEST = Set.of("churn", "reporting");

    BenchPlan {
        if (!SCENARIOS.containsAll(only) || !DATABASES.keySet().containsAll(databases)) {
            throw new IllegalArgumentException(
                    "bench.only takes " + SCENARIOS + ", and bench.databases " + new TreeSet<>(DATABASES.keySet()));
        }
    }

    static BenchPlan fromProperties() {
        return new BenchPlan(
                Set.copyOf(list("bench.only", "")),
                list("bench.databases", "derby,postgres,mariadb"),
                Integer.getInteger("bench.warmUps", 5),
                Integer.getInteger("bench.rounds", 3),
                Double.parseDouble(System.getProperty("bench.seconds", "1.5")),
                Double.parseDouble(System.getProperty("bench.scale", "1")));
    }

    boolean wants(String... scenarios) {
        return Stream.of(scenarios).anyMatch(name -> only.isEmpty() ? !ON_REQUEST.contains(name) : only.contains(name));
    }

    boolean isOnly(String... scenarios) {
        return !only.isEmpty() && List.of(scenarios).containsAll(only);
    }

    int scaled(int size) {
        return (int) (size * scale);
    }

    private static List<String> list(String property, String otherwise) {
        return Stream.of(System.getProperty(property, otherwise).split(","))
                .filter(item -> !item.isBlank())
                .toList();
    }
}
