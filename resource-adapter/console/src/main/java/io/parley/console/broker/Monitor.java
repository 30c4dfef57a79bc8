package io.parley.console.broker;

import io.parley.Diagnosis;
import io.parley.engine.Engine;
import io.parley.engine.admin.watch.Overview;
import io.parley.engine.admin.watch.PairFigures;
import io.parley.engine.admin.watch.TopicFigures;
import io.parley.engine.model.trend.Trend;
import io.parley.engine.model.trend.TrendPeriod;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedScheduledExecutorService;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the figures and findings that pages show, so that any number of open pages cost the database what one does. Each
 * is empty while it is worked out for the first time.
 */
@ApplicationScoped
public class Monitor {
    @Inject
    Adapter adapter;

    @Inject
    Freshness freshness;

    @Resource
    ManagedScheduledExecutorService executor;

    private final LatestAnswer<Overview> overview =
            latest(1, engine -> engine.monitor().overviewNow());
    private final LatestAnswer<List<Diagnosis>> findings =
            latest(3, engine -> engine.diagnoser().broker());
    private final LatestAnswer<List<PairFigures>> pairs =
            latest(3, engine -> engine.monitor().pairs());
    private final LatestAnswer<List<TopicFigures>> topics =
            latest(3, engine -> engine.monitor().topics());
    private final Map<TrendPeriod, LatestAnswer<Trend>> trends = Stream.of(TrendPeriod.values())
            .collect(Collectors.toMap(
                    period -> period,
                    period -> latest(3, engine -> engine.monitor().trends().of(period))));

    public Optional<Overview> overview() {
        return freshness.read(overview);
    }

    public Optional<List<Diagnosis>> findings() {
        return freshness.read(findings);
    }

    public Optional<List<PairFigures>> pairs() {
        return freshness.read(pairs);
    }

    public Optional<List<TopicFigures>> topics() {
        return freshness.read(topics);
    }

    public Optional<Trend> trend(TrendPeriod period) {
        return freshness.readAgeless(Objects.requireNonNull(trends.get(period)));
    }

    /** Someone has changed something, and will want to see it. */
    public void expire() {
        List.of(overview, findings, pairs, topics).forEach(LatestAnswer::expire);
    }

    private <T> LatestAnswer<T> latest(int freshSeconds, Function<Engine, T> question) {
        return new LatestAnswer<>(
                () -> question.apply(adapter.engine()),
                task -> executor.execute(task),
                Duration.ofSeconds(freshSeconds));
    }
}
