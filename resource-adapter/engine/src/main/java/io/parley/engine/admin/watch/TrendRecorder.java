package io.parley.engine.admin.watch;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.Meters;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.trend.Activity;
import io.parley.engine.model.trend.QueueActivity;
import io.parley.engine.model.trend.ServicePair;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.store.Store;
import io.parley.engine.store.watch.TrendTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Adds what this server has counted to the trends, once in each of their shortest steps. While it has nothing to do, it
 * writes only the depths, once a minute.
 */
final class TrendRecorder {
    private static final long IDLE_MILLIS = 60_000;

    /** Counting deep queues takes a hundredth of the time at most. */
    private static final int REST_PER_COST = 100;

    private final Dialogs dialogs;
    private final Store store;
    private final Supplier<Overview> overview;
    private Map<Integer, QueueActivity> totals = Map.of();
    private Activity unwritten = Activity.NONE;
    private long since;
    private long countedAt;
    private long restUntil;

    TrendRecorder(Dialogs dialogs, Supplier<Overview> overview) {
        this.dialogs = dialogs;
        this.store = dialogs.store();
        this.overview = overview;
        this.since = store.clock().millis();
    }

    synchronized void recordIfDue() {
        long now = store.clock().millis();
        if (TrendPeriod.HOUR.startOfStep(now) == TrendPeriod.HOUR.startOfStep(since)) {
            return;
        }
        unwritten = unwritten.merge(news());
        boolean busy = !unwritten.equals(Activity.NONE);
        if (now >= restUntil && (busy || now - countedAt >= IDLE_MILLIS)) {
            long start = System.nanoTime();
            unwritten = unwritten.merge(depths());
            countedAt = now;
            restUntil = now + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) * REST_PER_COST;
        }
        write(now);
    }

    /** For a server that stops. */
    synchronized void recordTheRest() {
        unwritten = unwritten.merge(news());
        write(store.clock().millis());
    }

    /** Spreads it over the steps that it was gathered in. After an outage or a leap of the clock, those are the last few. */
    private void write(long now) {
        long from = Math.max(now - IDLE_MILLIS, Math.min(since, now - 1));
        if (!unwritten.equals(Activity.NONE)) {
            dialogs.run(op -> {
                TrendTable table = op.storage().trends();
                table.lock();
                for (TrendPeriod period : TrendPeriod.values()) {
                    for (long start = period.startOfStep(from); start < now; start += period.stepMillis()) {
                        table.add(
                                period,
                                start,
                                unwritten.part(
                                        fraction(start, from, now), fraction(start + period.stepMillis(), from, now)));
                    }
                }
            });
        }
        unwritten = Activity.NONE;
        since = now;
    }

    private static double fraction(long time, long from, long until) {
        return Math.max(0, Math.min(1, (double) (time - from) / (double) (until - from)));
    }

    /** What the meters have counted since the last look. */
    private Activity news() {
        Catalog catalog = store.catalog();
        Map<Integer, QueueActivity> before = totals;
        totals = catalog.all(ObjectKind.QUEUE, Queue.class).stream()
                .filter(queue -> !BuiltIns.isFixed(queue.key()))
                .map(queue -> catalog.id(queue.key()))
                .collect(Collectors.toMap(id -> id, this::totalsOf));
        Map<Integer, QueueActivity> queues = new HashMap<>(totals);
        queues.replaceAll((id, total) -> total.since(before.getOrDefault(id, QueueActivity.NONE)));
        Map<ServicePair, Long> pairs = new HashMap<>();
        store.meters()
                .takeTraffic()
                .forEach((sides, messages) ->
                        sides.pair(catalog).ifPresent(pair -> pairs.merge(pair, messages, Long::sum)));
        return Activity.of(false, queues, pairs);
    }

    private QueueActivity totalsOf(int queueId) {
        Meters.OfQueue meter = store.meters().queue(queueId);
        return new QueueActivity(
                meter.enqueued.sum(),
                meter.received.sum(),
                meter.failed.sum(),
                meter.calls.sum(),
                TimeUnit.NANOSECONDS.toMicros(meter.callNanos.sum()),
                0,
                0);
    }

    private Activity depths() {
        List<Overview.QueueFigures> counted = overview.get().queues();
        Catalog catalog = store.catalog();
        Map<Integer, QueueActivity> queues = new HashMap<>();
        counted.forEach(figures -> catalog.queue(figures.name())
                .ifPresent(queue -> queues.put(
                        catalog.id(queue.key()),
                        QueueActivity.holding(figures.waiting(), figures.waitingAgeMillis()))));
        return Activity.of(true, queues, Map.of());
    }
}
