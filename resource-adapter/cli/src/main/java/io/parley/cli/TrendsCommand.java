package io.parley.cli;

import io.parley.cli.access.Operations;
import io.parley.cli.output.ResultBuilder;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.model.trend.TrendPoint;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "trends", description = "Shows what happened in a queue, or in all, in each step of a period.")
final class TrendsCommand extends OperatorCommand {
    @Parameters(arity = "0..1", paramLabel = "QUEUE", description = "The queue; else all together.")
    @Nullable
    String queue;

    @Option(names = "--period", description = "The last hour (the default), day or week.")
    TrendPeriod period = TrendPeriod.HOUR;

    @Override
    int run(Operations broker) {
        print(new ResultBuilder<>(broker.trends(period, queue))
                .column("start_time", TrendPoint::start)
                .column("seconds", point -> point.millis() / 1000)
                .column("enqueued", TrendPoint::enqueued)
                .column("received", TrendPoint::received)
                .column("failed", TrendPoint::failed)
                .column(
                        "handler_micros",
                        point -> point.handlerMillis() == null ? null : Math.round(point.handlerMillis() * 1000))
                .column("depth", TrendPoint::depth)
                .column("oldest_seconds", point -> point.ageMillis() == null ? null : point.ageMillis() / 1000)
                .build());
        return 0;
    }

    @Override
    boolean onlyLooks() {
        return true;
    }
}
