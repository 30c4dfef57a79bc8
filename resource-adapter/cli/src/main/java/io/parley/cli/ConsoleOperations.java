package io.parley.cli;

import io.parley.AuditEntry;
import io.parley.Diagnosis;
import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.EndedDialogs;
import io.parley.MessageSelector;
import io.parley.Story;
import io.parley.engine.admin.watch.FailureSummary;
import io.parley.engine.admin.watch.FoundSummary;
import io.parley.engine.admin.watch.MessageSummary;
import io.parley.engine.admin.watch.Overview;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Operations by {@code --server}. */
record ConsoleOperations(ConsoleClient console) implements Operations {
    /** The answer to a purge or an erasure. */
    public record Count(long messages) {}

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
        return console.post("queues/purge" + ConsoleClient.query("dryRun", dryRun), Map.of("queue", queue), Count.class)
                .messages;
    }

    @Override
    public long erase(MessageSelector selector, boolean dryRun, LongConsumer progress) {
        return console.post("messages/erase" + ConsoleClient.query("dryRun", dryRun), fields(selector), Count.class)
                .messages;
    }

    @Override
    public List<AuditEntry> audit(int max) {
        return List.of(console.get("audit", AuditEntry[].class, "max", max));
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

    private static String joined(Set<?> values) {
        return values.stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    private static Map<String, String> fields(MessageSelector selector) {
        return Map.of("kind", selector.kind().name(), "header", selector.header(), "value", selector.value());
    }
}
