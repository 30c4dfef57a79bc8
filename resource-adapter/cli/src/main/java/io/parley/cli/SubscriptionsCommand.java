package io.parley.cli;

import io.parley.cli.access.Operations;
import io.parley.cli.output.ResultBuilder;
import io.parley.engine.admin.watch.TopicFigures;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "subscriptions", description = "Shows each topic's subscriptions, and how far behind they are.")
final class SubscriptionsCommand extends OperatorCommand {
    private record Row(String topic, TopicFigures.SubscriptionFigures figures) {}

    @Override
    int run(Operations broker) {
        List<Row> rows = broker.topics().stream()
                .flatMap(topic -> topic.subscriptions().stream().map(figures -> new Row(topic.name(), figures)))
                .toList();
        print(new ResultBuilder<>(rows)
                .column("topic", Row::topic)
                .column("subscription", row -> row.figures.name())
                .column("service", row -> row.figures.service())
                .column("catching_up", row -> row.figures.catchingUp())
                .column("lag", row -> row.figures.lag())
                .column("waiting", row -> row.figures.waiting())
                .column("oldest_seconds", row -> row.figures.oldestAgeMillis() / 1000)
                .build());
        return 0;
    }

    @Override
    boolean onlyLooks() {
        return true;
    }
}
