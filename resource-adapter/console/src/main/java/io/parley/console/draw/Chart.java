package io.parley.console.draw;

import io.parley.console.text.Formats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lines over time, in a box that the page stretches to fit.
 *
 * @param top the label of the upper edge; the lower one is zero
 * @param seconds how far back the left edge lies
 */
public record Chart(String title, String top, String middle, long seconds, List<Line> lines) {
    public static final int WIDTH = 600;
    public static final int HEIGHT = 100;

    private static final long[] ROUND_SECONDS = {2, 10, 30, 60, 120, 600, 1800, 3600, 7200, 21_600, 43_200, 86_400};

    /** A value at a time in milliseconds. NaN breaks the line. */
    public record Point(long at, double value) {}

    /** Points in the order of time, and the figure that stands above them. */
    public record Series(String name, double reading, List<Point> points) {}

    /** A series as SVG paths. */
    public record Line(String name, String reading, String stroke, String fill) {}

    /** The times at the left and right edges. */
    public record Axis(long from, long to) {
        double x(long time) {
            return tenths(WIDTH * Math.max(0, (double) (time - from) / (double) (to - from)));
        }
    }

    static Chart ofNumbers(String title, Axis axis, DoubleFunction<String> label, Series... series) {
        return of(title, axis, roundNumber(highest(series)), label, series);
    }

    static Chart ofSeconds(String title, Axis axis, Series series) {
        double highest = highest(series);
        double top = Arrays.stream(ROUND_SECONDS)
                .asDoubleStream()
                .filter(round -> round >= highest)
                .findFirst()
                .orElseGet(() -> roundNumber(highest / 86_400) * 86_400);
        return of(title, axis, top, Formats::span, series);
    }

    private static Chart of(String title, Axis axis, double top, DoubleFunction<String> label, Series... series) {
        List<Line> lines =
                Stream.of(series).map(one -> line(one, axis, top, label)).toList();
        return new Chart(title, label.apply(top), label.apply(top / 2), (axis.to - axis.from) / 1000, lines);
    }

    private static Line line(Series series, Axis axis, double top, DoubleFunction<String> label) {
        var stroke = new StringBuilder();
        var fill = new StringBuilder();
        for (List<Point> run : unbroken(series.points)) {
            String path = run.stream()
                    .map(point -> axis.x(point.at) + " " + tenths(HEIGHT * (1 - point.value / top)))
                    .collect(Collectors.joining("L", "M", "h0"));
            stroke.append(path);
            fill.append(path + "V" + HEIGHT + "H" + axis.x(run.get(0).at) + "Z");
        }
        String reading = Double.isNaN(series.reading) ? "–" : label.apply(series.reading);
        return new Line(series.name, reading, stroke.toString(), fill.toString());
    }

    /** It leaves out the points within a level stretch, of which an idle queue has hundreds. */
    private static List<List<Point>> unbroken(List<Point> points) {
        List<List<Point>> runs = new ArrayList<>();
        List<Point> run = new ArrayList<>();
        for (Point point : points) {
            int size = run.size();
            if (Double.isNaN(point.value)) {
                run = new ArrayList<>();
            } else if (size > 1 && run.get(size - 1).value == point.value && run.get(size - 2).value == point.value) {
                run.set(size - 1, point);
            } else {
                run.add(point);
                if (size == 0) {
                    runs.add(run);
                }
            }
        }
        return runs;
    }

    private static double tenths(double value) {
        return Math.rint(value * 10) / 10;
    }

    private static double highest(Series... series) {
        return Stream.of(series)
                .flatMap(one -> one.points.stream())
                .mapToDouble(Point::value)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    /** The least round number, with a whole half, that is not below the value. */
    private static double roundNumber(double value) {
        double power = Math.pow(10, Math.floor(Math.log10(Math.max(value, 1))));
        return IntStream.of(2, 4, 6, 10)
                .mapToDouble(step -> step * power)
                .filter(round -> round >= value)
                .findFirst()
                .orElse(10 * power);
    }
}
