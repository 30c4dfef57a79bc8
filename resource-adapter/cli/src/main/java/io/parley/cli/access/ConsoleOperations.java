package io.parley.cli.access;

import io.parley.AuditEntry;
import io.parley.BrokerException;
import io.parley.Diagnosis;
import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.EndedDialogs;
import io.parley.FailureFilter;
import io.parley.FailureGroup;
import io.parley.MessageSelector;
import io.parley.Story;
import io.parley.engine.admin.watch.FailureSummary;
import io.parley.engine.admin.watch.FoundSummary;
import io.parley.engine.admin.watch.MessageSummary;
import io.parley.engine.admin.watch.Overview;
import io.parley.engine.admin.watch.ProgressLine;
import io.parley.engine.admin.watch.ScheduleFigures;
import io.parley.engine.admin.watch.TopicFigures;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.model.trend.TrendPoint;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operations by {@code --server}. */
public record ConsoleOperations(ConsoleClient console) implements Operations {

    @Override
    public Overview overview() {
        return console.get("overview", Overview.class);
    }

    @Override
    public List<MessageSummary> peek(String queue, int max) {
        return List.of(console.get("messages", MessageSummary[].class, "queue", queue, "max", max));
    }

    @Override
    public List<FailureSummary> failures(@Nullable String queue, int max) {
        return List.of(console.get("failures", FailureSummary[].class, "queue", queue, "max", max));
    }

    @Override
    public List<Diagnosis> diagnose() {
        return List.of(console.get("diagnose", Diagnosis[].class));
    }

    @Override
    public List<Diagnosis> diagnose(String from, String to, @Nullable String contract) {
        return List.of(console.get("diagnose", Diagnosis[].class, "from", from, "to", to, "contract", contract));
    }

    @Override
    public List<Diagnosis> diagnose(UUID dialog) {
        return List.of(console.get("diagnose", Diagnosis[].class, "dialog", dialog));
    }

    @Override
    public void retry(List<UUID> ids) {
        console.post("failures/retry", Map.of("ids", ids));
    }

    @Override
    public void discard(List<UUID> ids) {
        console.post("failures/discard", Map.of("ids", ids));
    }

    @Override
    public List<FailureGroup> failureGroups(FailureFilter filter) {
        return List.of(console.get(
                "failures/groups",
                FailureGroup[].class,
                fields(filter).entrySet().stream()
                        .flatMap(field -> Stream.of(field.getKey(), field.getValue()))
                        .toArray()));
    }

    @Override
    public void retry(UUID id, byte[] corrected) {
        console.post(
                "failures/correct", Map.of("id", id, "body", Base64.getEncoder().encodeToString(corrected)));
    }

    @Override
    public long retryAll(FailureFilter filter, LongConsumer progress) {
        return follow("failures/retry-all", fields(filter), progress);
    }

    @Override
    public long discardAll(FailureFilter filter, LongConsumer progress) {
        return follow("failures/discard-all", fields(filter), progress);
    }

    @Override
    public List<ScheduleFigures> schedules() {
        return List.of(console.get("schedules", ScheduleFigures[].class));
    }

    @Override
    public void pauseSchedule(String schedule) {
        console.post("schedules/pause", Map.of("schedule", schedule));
    }

    @Override
    public void resumeSchedule(String schedule) {
        console.post("schedules/resume", Map.of("schedule", schedule));
    }

    @Override
    public void fire(String schedule) {
        console.post("schedules/fire", Map.of("schedule", schedule));
    }

    @Override
    public void limitRate(String queue, Rate rate) {
        console.post(
                "rates/limit",
                Map.of(
                        "queue",
                        queue,
                        "calls",
                        rate.calls(),
                        "per",
                        rate.period().name()));
    }

    @Override
    public void removeRateLimit(String queue) {
        console.post("rates/remove", Map.of("queue", queue));
    }

    @Override
    public List<TopicFigures> topics() {
        return List.of(console.get("topics", TopicFigures[].class));
    }

    @Override
    public List<TrendPoint> trends(TrendPeriod period, @Nullable String queue) {
        return List.of(console.get("trends", TrendPoint[].class, "period", period, "queue", queue));
    }

    @Override
    public void pause(String queue) {
        console.post("queues/pause", Map.of("queue", queue));
    }

    @Override
    public void resume(String queue) {
        console.post("queues/resume", Map.of("queue", queue));
    }

    @Override
    public Story search(String text, long reach) {
        return console.get("search", Story.class, "q", text, "reach", reach);
    }

    @Override
    public List<DialogSide> dialogs(DialogSelector selector, int max) {
        return List.of(console.get("dialogs" + query(selector, "max", max), DialogSide[].class));
    }

    @Override
    public EndedDialogs endDialogs(DialogSelector selector, boolean dryRun, LongConsumer progress) {
        return console.post("dialogs/end" + query(selector, "dryRun", dryRun), Map.of(), EndedDialogs.class);
    }

    @Override
    public List<FoundSummary> find(MessageSelector selector, int max) {
        return List.of(console.post(
                "messages/find" + ConsoleClient.query("max", max), fields(selector), FoundSummary[].class));
    }

    @Override
    public long purge(String queue, boolean dryRun, LongConsumer progress) {
        return follow("queues/purge" + ConsoleClient.query("dryRun", dryRun), Map.of("queue", queue), progress);
    }

    @Override
    public long erase(MessageSelector selector, boolean dryRun, LongConsumer progress) {
        return follow("messages/erase" + ConsoleClient.query("dryRun", dryRun), fields(selector), progress);
    }

    @Override
    public List<AuditEntry> audit(String text, int max) {
        return List.of(console.get("audit", AuditEntry[].class, "text", text, "max", max));
    }

    /** Asks for an action that works in batches, and returns its count. */
    private long follow(String path, Object body, LongConsumer progress) {
        var last = new AtomicReference<>(new ProgressLine(0, false, null));
        console.postForLines(path, body, ProgressLine.class, line -> {
            last.set(line);
            progress.accept(line.messages());
        });
        ProgressLine end = Objects.requireNonNull(last.get());
        if (!end.finished()) {
            throw new BrokerException(Objects.requireNonNullElse(
                    end.error(), "The server's answer broke off; 'parley audit' says how far it came."));
        }
        return end.messages();
    }

    private static Map<String, String> fields(FailureFilter filter) {
        Map<String, String> fields = new HashMap<>();
        Optional.ofNullable(filter.queue()).ifPresent(queue -> fields.put("queue", queue));
        Optional.ofNullable(filter.cause()).ifPresent(cause -> fields.put("cause", cause));
        Optional.ofNullable(filter.state()).ifPresent(state -> fields.put("state", state.name()));
        Optional.ofNullable(filter.until()).ifPresent(until -> fields.put("until", until.toString()));
        return fields;
    }

    private static String query(DialogSelector selector, String option, Object value) {
        return ConsoleClient.query(
                option,
                value,
                "service",
                selector.service(),
                "farService",
                selector.farService(),
                "state",
                joined(selector.states()),
                "olderThan",
                selector.olderThan(),
                "id",
                joined(selector.ids()));
    }

    private static @Nullable String joined(Set<?> values) {
        return values.isEmpty() ? null : values.stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    private static Map<String, String> fields(MessageSelector selector) {
        return Map.of("kind", selector.kind().name(), "header", selector.header(), "value", selector.value());
    }
}
