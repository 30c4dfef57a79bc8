package io.parley.console.draw;

import io.parley.console.text.Formats;
import io.parley.engine.admin.watch.Overview.QueueFigures;
import io.parley.engine.model.trend.Trend;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.model.trend.TrendPoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The charts of one queue's trend, or of all queues'. Depth and age end in what has just been counted. */
public final class TrendCharts {
    /** A trend that is younger than its period is drawn over the first of these that holds it. */
    private static final long[] SHORTER_MINUTES = {2, 10, 30, 60, 360, 1440};

    private static final int POINTS_OF_A_SPARK = 30;

    private final TrendPeriod period;
    private final List<TrendPoint> points;
    private final List<QueueFigures> queues;
    private final Chart.Axis axis;

    /** The figures are the latest of the queues that the number stands for. */
    public TrendCharts(Trend trend, int queueId, List<QueueFigures> queues, long now) {
        this.period = trend.period();
        this.points = trend.points(queueId);
        this.queues = queues;
        long known = points.isEmpty() ? 0 : now - end(points.get(0));
        long span = LongStream.of(SHORTER_MINUTES)
                .map(TimeUnit.MINUTES::toMillis)
                .filter(millis -> millis >= Math.max(known, 6 * period.stepMillis()) && millis < period.millis())
                .findFirst()
                .orElse(period.millis());
        this.axis = new Chart.Axis(now - span, now);
    }

    public List<Chart> all() {
        return List.of(
                Chart.ofNumbers(
                        "Messages a second",
                        axis,
                        Formats::brief,
                        series("in", point -> rate(point, point.enqueued())),
                        series("out", point -> rate(point, point.received()))),
                Chart.ofNumbers("Depth", axis, Formats::brief, depth()),
                Chart.ofSeconds("Oldest message", axis, age()),
                Chart.ofNumbers(
                        "Time of a handler's call",
                        axis,
                        Formats::millis,
                        series("on average", point -> Objects.requireNonNullElse(point.handlerMillis(), Double.NaN))),
                Chart.ofNumbers("Failed attempts a minute", axis, Formats::brief, failures()));
    }

    /** The depth in a few points, each the highest of those that it stands for. */
    public Chart.Line spark() {
        Chart.Series depth = depth();
        long width = (axis.to() - axis.from()) / POINTS_OF_A_SPARK;
        Map<Long, Chart.Point> highest = new TreeMap<>();
        List<Chart.Point> all = depth.points();
        all.subList(0, all.size() - 1)
                .forEach(point -> highest.merge(
                        point.at() / width,
                        point,
                        BinaryOperator.maxBy(Comparator.comparingDouble(Chart.Point::value))));
        highest.put(Long.MAX_VALUE, all.get(all.size() - 1));
        var few = new Chart.Series("", depth.reading(), List.copyOf(highest.values()));
        return Chart.ofNumbers("", axis, Formats::brief, few).lines().get(0);
    }

    private Chart.Series depth() {
        long now = queues.stream().mapToLong(QueueFigures::waiting).sum();
        return level("waiting", TrendPoint::depth, now, 1);
    }

    private Chart.Series age() {
        long now =
                queues.stream().mapToLong(QueueFigures::waitingAgeMillis).max().orElse(0);
        return level("", TrendPoint::ageMillis, now, 1000);
    }

    private Chart.Series failures() {
        return new Chart.Series(
                "in the last " + Formats.words(period).toLowerCase(Locale.ROOT),
                (double) points.stream().mapToLong(TrendPoint::failed).sum(),
                series("", point -> 60 * rate(point, point.failed())).points());
    }

    private Chart.Series level(String name, Function<TrendPoint, @Nullable Long> level, long now, double unit) {
        List<Chart.Point> line = new ArrayList<>();
        for (TrendPoint point : points) {
            Long seen = level.apply(point);
            if (seen != null) {
                line.add(new Chart.Point(end(point), seen / unit));
            }
        }
        line.add(new Chart.Point(axis.to(), now / unit));
        return new Chart.Series(name, now / unit, line);
    }

    private Chart.Series series(String name, ToDoubleFunction<TrendPoint> value) {
        List<Chart.Point> line = points.stream()
                .map(point -> new Chart.Point(end(point), value.applyAsDouble(point)))
                .toList();
        return new Chart.Series(
                name, line.isEmpty() ? Double.NaN : line.get(line.size() - 1).value(), line);
    }

    private static double rate(TrendPoint point, long count) {
        return count * 1000.0 / (double) point.millis();
    }

    private static long end(TrendPoint point) {
        return point.start().toEpochMilli() + point.millis();
    }
}
