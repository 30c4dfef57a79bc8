package io.parley.cli;

import io.parley.ResultTable;
import io.parley.cli.access.Operations;
import io.parley.cli.output.Cells;
import io.parley.cli.output.JsonOutput;
import io.parley.cli.output.ResultBuilder;
import io.parley.engine.admin.watch.Overview;
import io.parley.engine.admin.watch.Overview.QueueFigures;
import io.parley.engine.admin.watch.Overview.RouteFigures;
import io.parley.engine.admin.watch.Overview.ServerFigures;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "status",
        description = "Shows the queues with their depths and readers, the routes, and the running servers.")
final class StatusCommand extends OperatorCommand {
    @Override
    int run(Operations broker) {
        Overview overview = broker.overview();
        ResultTable queues = new ResultBuilder<>(overview.queues())
                .column("queue", QueueFigures::name)
                .column("status", queue -> queue.enabled() ? "ON" : "OFF")
                .column("depth", QueueFigures::depth)
                .column("oldest_seconds", queue -> queue.oldestAgeMillis() / 1000)
                .column("waiting_to_enter", QueueFigures::waitingToEnter)
                .column("parked", QueueFigures::parked)
                .column("dead_letters", QueueFigures::deadLetters)
                .column("readers", QueueFigures::readers)
                .column("programs", queue -> String.join(" ", queue.programs()))
                .column("reason", queue -> Objects.requireNonNullElse(queue.disabledReason(), ""))
                .column("max_rate", queue -> Objects.requireNonNullElse(queue.maxRate(), ""))
                .build();
        ResultTable routes = new ResultBuilder<>(overview.routes())
                .column("route", RouteFigures::name)
                .column("service", RouteFigures::service)
                .column("address", RouteFigures::address)
                .column("depth", RouteFigures::depth)
                .column("oldest_seconds", route -> route.oldestAgeMillis() / 1000)
                .column("status", route -> route.expired() ? "Its LIFETIME has run out." : route.status())
                .build();
        ResultTable servers = new ResultBuilder<>(overview.servers())
                .column("server", ServerFigures::name)
                .column("started", ServerFigures::startedAt)
                .column("readers", ServerFigures::readers)
                .column("connections", ServerFigures::connections)
                .build();
        switch (format()) {
            case CSV -> print(queues);
            case JSON ->
                streams()
                        .out()
                        .println(JsonOutput.object()
                                .add("broker", Cells.text(overview.brokerId()))
                                .add("enabled", overview.enabled())
                                .add("transmission_depth", overview.transmissionDepth())
                                .add("queues", JsonOutput.rows(queues))
                                .add("routes", JsonOutput.rows(routes))
                                .add("servers", JsonOutput.rows(servers))
                                .build());
            case TABLE -> {
                say("Broker " + Cells.text(overview.brokerId()) + " on " + overview.database() + " is "
                        + (overview.enabled() ? "enabled" : "DISABLED") + ". Servers running: "
                        + overview.servers().size() + ". In the transmission queue: " + overview.transmissionDepth()
                        + ".");
                Stream.of(queues, routes, servers)
                        .filter(table -> !table.rows().isEmpty())
                        .forEach(table -> {
                            say("");
                            print(table);
                        });
            }
        }
        streams().flush();
        return 0;
    }

    @Override
    boolean onlyLooks() {
        return true;
    }
}
