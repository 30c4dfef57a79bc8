package io.parley.cli.access;

import io.parley.AuditEntry;
import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.BrokerConnection;
import io.parley.Diagnosis;
import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.EndedDialogs;
import io.parley.FailureFilter;
import io.parley.FailureGroup;
import io.parley.MessageSelector;
import io.parley.Story;
import io.parley.engine.Engine;
import io.parley.engine.admin.watch.FailureSummary;
import io.parley.engine.admin.watch.FoundSummary;
import io.parley.engine.admin.watch.MessageSummary;
import io.parley.engine.admin.watch.Overview;
import io.parley.engine.admin.watch.ScheduleFigures;
import io.parley.engine.admin.watch.TopicFigures;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.model.trend.TrendPoint;
import java.util.List;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Operations by {@code --url}. */
public record DirectOperations(Engine engine, BrokerConnection connection) implements Operations {
    @Override
    public Overview overview() {
        return engine.monitor().overviewNow();
    }

    @Override
    public List<MessageSummary> peek(String queue, int max) {
        return connection.queue(queue).peek(max).stream()
                .map(MessageSummary::of)
                .toList();
    }

    @Override
    public List<FailureSummary> failures(@Nullable String queue, int max) {
        BrokerAdmin admin = connection.admin();
        return (queue == null ? admin.failures(max) : admin.failures(queue, max))
                .stream().map(FailureSummary::of).toList();
    }

    @Override
    public List<Diagnosis> diagnose() {
        return connection.admin().diagnose();
    }

    @Override
    public List<Diagnosis> diagnose(String from, String to, @Nullable String contract) {
        return contract == null
                ? connection.admin().diagnose(from, to)
                : connection.admin().diagnose(from, to, contract);
    }

    @Override
    public List<Diagnosis> diagnose(UUID dialog) {
        return connection.admin().diagnose(dialog);
    }

    @Override
    public void retry(List<UUID> ids) {
        connection.admin().retry(ids);
    }

    @Override
    public void discard(List<UUID> ids) {
        connection.admin().discard(ids);
    }

    @Override
    public List<FailureGroup> failureGroups(FailureFilter filter) {
        return connection.admin().failureGroups(filter);
    }

    @Override
    public void retry(UUID id, byte[] corrected) {
        connection.admin().retry(id, Body.bytes(corrected));
    }

    @Override
    public long retryAll(FailureFilter filter, LongConsumer progress) {
        return connection.admin().retryAll(filter, progress);
    }

    @Override
    public long discardAll(FailureFilter filter, LongConsumer progress) {
        return connection.admin().discardAll(filter, progress);
    }

    @Override
    public List<ScheduleFigures> schedules() {
        return engine.monitor().schedules();
    }

    @Override
    public void pauseSchedule(String schedule) {
        connection.admin().pauseSchedule(schedule);
    }

    @Override
    public void resumeSchedule(String schedule) {
        connection.admin().resumeSchedule(schedule);
    }

    @Override
    public void fire(String schedule) {
        connection.admin().fire(schedule);
    }

    @Override
    public void limitRate(String queue, Rate rate) {
        connection.admin().limitRate(queue, rate.calls(), rate.period().unit());
    }

    @Override
    public void removeRateLimit(String queue) {
        connection.admin().removeRateLimit(queue);
    }

    @Override
    public List<TopicFigures> topics() {
        return engine.monitor().topics();
    }

    @Override
    public List<TrendPoint> trends(TrendPeriod period, @Nullable String queue) {
        return engine.monitor().trends().points(period, queue);
    }

    @Override
    public void pause(String queue) {
        connection.admin().pause(queue);
    }

    @Override
    public void resume(String queue) {
        connection.admin().resume(queue);
    }

    @Override
    public Story search(String text, long reach) {
        return connection.admin().search(text, reach);
    }

    @Override
    public List<DialogSide> dialogs(DialogSelector selector, int max) {
        return connection.admin().dialogs(selector, max);
    }

    @Override
    public EndedDialogs endDialogs(DialogSelector selector, boolean dryRun, LongConsumer progress) {
        return connection.admin().endDialogs(selector, dryRun, progress);
    }

    @Override
    public List<FoundSummary> find(MessageSelector selector, int max) {
        return connection.admin().find(selector, max).stream()
                .map(FoundSummary::of)
                .toList();
    }

    @Override
    public long purge(String queue, boolean dryRun, LongConsumer progress) {
        return connection.admin().purge(queue, dryRun, progress);
    }

    @Override
    public long erase(MessageSelector selector, boolean dryRun, LongConsumer progress) {
        return connection.admin().erase(selector, dryRun, progress);
    }

    @Override
    public List<AuditEntry> audit(String text, int max) {
        return connection.admin().audit(text, max);
    }
}
