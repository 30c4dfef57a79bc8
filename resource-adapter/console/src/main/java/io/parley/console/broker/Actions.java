package io.parley.console.broker;

import io.parley.BrokerAdmin;
import io.parley.DialogSelector;
import io.parley.EndedDialogs;
import io.parley.MessageSelector;
import io.parley.console.security.Audit;
import io.parley.console.security.Caller;
import io.parley.console.security.Problem;
import io.parley.engine.Engine;
import io.parley.engine.admin.Admin;
import io.parley.engine.admin.removal.Removals;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Every change that the console makes, for a page or for the API. Each leaves a line in the audit log. */
@RequestScoped
public class Actions {
    @Inject
    Adapter adapter;

    @Inject
    Audit audit;

    @Inject
    Monitor monitor;

    @Inject
    HttpServletRequest request;

    public void pause(String queue) {
        change("pause queue " + queue, admin -> admin.pause(queue));
    }

    public void resume(String queue) {
        change("resume queue " + queue, admin -> admin.resume(queue));
    }

    public void retry(List<UUID> ids) {
        change("retry " + described(ids), admin -> admin.retry(ids));
    }

    public void discard(List<UUID> ids) {
        change("discard " + described(ids), admin -> admin.discard(ids));
    }

    public EndedDialogs endDialogs(DialogSelector selector, boolean dryRun) {
        Function<Engine, EndedDialogs> end = engine -> engine.admin().endDialogs(selector, dryRun, count -> {});
        return dryRun ? end.apply(adapter.engine()) : audited("end dialogs", end, done -> "", done -> Optional.empty());
    }

    public long purge(String queue, boolean dryRun) {
        return removal(
                "purge queue " + queue, dryRun, (removals, user) -> removals.purge(queue, dryRun, count -> {}, user));
    }

    public long erase(MessageSelector selector, boolean dryRun) {
        return removal(
                "erase " + selector, dryRun, (removals, user) -> removals.erase(selector, dryRun, count -> {}, user));
    }

    private long removal(String action, boolean dryRun, BiFunction<Removals, String, Long> run) {
        Function<Engine, Long> change = engine ->
                run.apply(engine.admin().removals(), Caller.of(request).name());
        return dryRun
                ? change.apply(adapter.engine())
                : audited(action, change, count -> ": " + count + " message(s)", count -> Optional.empty());
    }

    /**
     * Runs a change and records it.
     *
     * @param outcome what to add to the action once the result is known
     * @param failure why it failed, where the result tells
     */
    public <T> T audited(
            String action,
            Function<Engine, T> change,
            Function<T, String> outcome,
            Function<T, Optional<String>> failure) {
        Caller caller = Caller.of(request);
        try {
            T result = change.apply(adapter.engine());
            failure.apply(result)
                    .ifPresentOrElse(
                            reason -> audit.refused(caller, action, reason),
                            () -> audit.done(caller, action + outcome.apply(result)));
            return result;
        } catch (RuntimeException e) {
            audit.refused(caller, action, String.valueOf(e.getMessage()));
            throw e;
        } finally {
            monitor.expire();
        }
    }

    private void change(String action, Consumer<BrokerAdmin> change) {
        audited(
                action,
                engine -> {
                    change.accept(engine.admin());
                    return true;
                },
                done -> "",
                done -> Optional.empty());
    }

    /** An id says nothing once its message has gone, so the record also says which message it was. */
    private String described(List<UUID> ids) {
        if (ids.isEmpty()) {
            throw new Problem.Raised(400, "No message was chosen.");
        }
        Admin admin = adapter.engine().admin();
        return ids.stream()
                .map(id -> "message " + id
                        + admin.failure(id)
                                .map(failed -> " (" + failed.message().type() + " #" + failed.sequenceNumber()
                                        + " of conversation " + failed.conversationId() + ", queue " + failed.queue()
                                        + ")")
                                .orElse(""))
                .collect(Collectors.joining(", "));
    }
}
