package io.parley.engine.store.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.parley.engine.model.trend.Activity;
import io.parley.engine.model.trend.QueueActivity;
import io.parley.engine.model.trend.ServicePair;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.sides.Locks;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps of the trends, to which all servers add. */
public record TrendTable(Statements sql, Locks locks) {
    private static final String SELECT =
            "SELECT started_at, counted, queues, pairs FROM parley.trend WHERE period_name = ?";

    private record Step(long start, Activity activity) {}

    /** Call it before {@link #add}. */
    public void lock() {
        locks.lock("trends");
    }

    /** Adds to the step that began at this time. */
    public void add(TrendPeriod period, long start, Activity more) {
        int slot = period.slot(start);
        Optional<Step> stored = sql.first(SELECT + " AND slot = ?", TrendTable::step, period, slot);
        Activity sum = stored.filter(step -> step.start == start)
                .map(step -> step.activity.merge(more))
                .orElse(more);
        sql.write(
                stored.isPresent()
                        ? "UPDATE parley.trend SET started_at = ?, counted = ?, queues = ?, pairs = ? WHERE period_name = ? AND slot = ?"
                        : "INSERT INTO parley.trend (started_at, counted, queues, pairs, period_name, slot) VALUES (?, ?, ?, ?, ?, ?)",
                start,
                sum.counted(),
                lines(sum.queues(), TrendTable::queueLine),
                lines(sum.pairs(), TrendTable::pairLine),
                period,
                slot);
    }

    /** The steps that began at a time or later, by their start. */
    public NavigableMap<Long, Activity> since(TrendPeriod period, long from) {
        NavigableMap<Long, Activity> steps = new TreeMap<>();
        // Without a lock, Derby could read a long text while it is being replaced. Only the recorder's is waited for.
        sql.queryCommitted(SELECT + " AND started_at >= ?", TrendTable::step, period, from)
                .forEach(step -> steps.put(step.start, step.activity));
        return steps;
    }

    private static Step step(Row row) {
        return new Step(
                row.number(),
                new Activity(row.flag(), parsed(row.text(), TrendTable::queue), parsed(row.text(), TrendTable::pair)));
    }

    private static <K, V> String lines(Map<K, V> entries, BiFunction<K, V, List<Object>> words) {
        return entries.entrySet().stream()
                .map(entry -> words.apply(entry.getKey(), entry.getValue()).stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(" ")))
                .collect(Collectors.joining("\n"));
    }

    private static <K, V> Map<K, V> parsed(String text, Function<String[], Map.Entry<K, V>> reader) {
        return text.lines()
                .map(line -> reader.apply(line.split(" ", -1)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static List<Object> queueLine(int id, QueueActivity it) {
        return List.of(
                id, it.enqueued(), it.received(), it.failed(), it.calls(), it.callMicros(), it.depth(), it.ageMillis());
    }

    private static Map.Entry<Integer, QueueActivity> queue(String[] words) {
        long[] n = Stream.of(words).mapToLong(Long::parseLong).toArray();
        return Map.entry((int) n[0], new QueueActivity(n[1], n[2], n[3], n[4], n[5], n[6], n[7]));
    }

    private static List<Object> pairLine(ServicePair pair, long messages) {
        return List.of(URLEncoder.encode(pair.from(), UTF_8), URLEncoder.encode(pair.to(), UTF_8), messages);
    }

    private static Map.Entry<ServicePair, Long> pair(String[] words) {
        return Map.entry(
                new ServicePair(URLDecoder.decode(words[0], UTF_8), URLDecoder.decode(words[1], UTF_8)),
                Long.parseLong(words[2]));
    }
}
