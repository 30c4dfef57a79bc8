package io.parley.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The ratios that Parley aims for. They are reported, and fail nothing. */
final class Targets {
    /** At least {@code ratio} times a subject's figure in a scenario. */
    private record Target(double ratio, String scenario, String subject) {}

    private static final Target AS_DRAIN = new Target(0.8, "drain", "parley");

    private Targets() {}

    private static List<Target> of(String scenario, String database) {
        boolean postgres = database.equals("postgres");
        return switch (scenario) {
            case "send" ->
                List.of(new Target(4, scenario, "artemis"), new Target(postgres ? 0.6 : 0.4, scenario, "floor"));
            case "drain" ->
                List.of(
                        new Target(4, scenario, "artemis"),
                        new Target(postgres ? 0.55 : 0.4, scenario, "floor"),
                        new Target(1, scenario, "db-scheduler"));
            case "drain-grouped" -> List.of(new Target(postgres ? 1.2 : 1, "drain", "floor"));
            case "remote" -> List.of(new Target(2, "drain", "parley"));
            case "send-batch" -> List.of(new Target(5, "send", "parley"));
            case "drain-batch" -> List.of(new Target(5, "drain", "parley"));
            case "dialog" ->
                List.of(new Target(2, scenario, "artemis"), new Target(postgres ? 0.12 : 0.08, "drain", "floor"));
            case "latency" -> List.of(new Target(1, scenario, "artemis"));
            case "leased" -> List.of(new Target(0.4, "drain", "parley"));
            case "keyless", "scheduled", "backlog", "hot-group", "idle-dialogs", "held-heads", "held-snapshot" ->
                List.of(AS_DRAIN);
            case ThreeServers.SCENARIO -> List.of(new Target(0.8, scenario, ThreeServers.ONE_ENGINE));
            default -> List.of();
        };
    }

    static String verdict(Results.Key key, Results results) {
        if (!key.subject().equals("parley")) {
            return "";
        }
        double own = results.median(key).orElseThrow();
        return of(key.scenario(), key.database()).stream()
                .flatMap(target -> results
                        .median(new Results.Key(
                                target.scenario,
                                key.database(),
                                key.threads(),
                                target.subject,
                                target.subject.equals("floor") ? Results.RATE : key.unit()))
                        .map(other -> describe(key.scenario().equals("latency") ? other / own : own / other, target))
                        .stream())
                .collect(Collectors.joining(", "));
    }

    private static String describe(double ratio, Target target) {
        return String.format(
                Locale.ROOT,
                "%.2f x %s%s",
                ratio,
                target.subject.equals("parley") ? target.scenario : target.subject,
                ratio >= target.ratio ? "" : " (MISSED " + target.ratio + ")");
    }
}
