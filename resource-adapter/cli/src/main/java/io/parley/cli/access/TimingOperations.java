package io.parley.cli.access;

import io.parley.engine.admin.watch.ScheduleFigures;
import io.parley.engine.admin.watch.TopicFigures;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.model.trend.TrendPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of {@link Operations} that is about schedules, rate limits, topics and trends. */
interface TimingOperations {
    List<ScheduleFigures> schedules();

    void pauseSchedule(String schedule);

    void resumeSchedule(String schedule);

    void fire(String schedule);

    void limitRate(String queue, Rate rate);

    void removeRateLimit(String queue);

    List<TopicFigures> topics();

    /** Of one queue or, if that is null, of all together. */
    List<TrendPoint> trends(TrendPeriod period, @Nullable String queue);
}
