package io.parley.console.broker;

import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.DialogSelector;
import io.parley.EndedDialogs;
import io.parley.console.security.Operator;
import io.parley.console.security.Problem;
import io.parley.console.security.RefusalLog;
import io.parley.console.text.Formats;
import io.parley.engine.Engine;
import io.parley.engine.dialog.AuditTrail;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every change that the console makes, for a page or for the API. The broker records it under the caller's name. */
@RequestScoped
public class Actions {
    @Inject
    Adapter adapter;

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
        change("retry " + counted(ids), admin -> admin.retry(ids));
    }

    public void discard(List<UUID> ids) {
        change("discard " + counted(ids), admin -> admin.discard(ids));
    }

    public EndedDialogs endDialogs(DialogSelector selector, boolean dryRun) {
        Function<BrokerAdmin, EndedDialogs> end = admin -> admin.endDialogs(selector, dryRun, count -> {});
        return dryRun ? end.apply(adapter.engine().admin()) : call("end dialogs", end);
    }

    public void retry(UUID id, Body corrected) {
        // Why a body is refused may quote it.
        perform(
                "retry with a corrected body message " + id,
                engine -> {
                    engine.admin().retry(id, corrected);
                    return true;
                },
                refusal -> "It was refused.");
    }

    /** Makes a change. The words are for the log, if it is refused. */
    public void change(String action, Consumer<BrokerAdmin> change) {
        call(action, admin -> {
            change.accept(admin);
            return true;
        });
    }

    /** The same for a change that has a result. */
    public <T> T call(String action, Function<BrokerAdmin, T> change) {
        return perform(action, engine -> change.apply(engine.admin()), Throwable::getMessage);
    }

    /** The same for one whose result may tell that it has failed, and why. */
    public <T> T audited(String action, Function<Engine, T> change, Function<T, Optional<String>> failure) {
        T result = perform(action, change, Throwable::getMessage);
        failure.apply(result).ifPresent(reason -> RefusalLog.write(Operator.of(request), action, reason));
        return result;
    }

    private <T> T perform(String action, Function<Engine, T> change, Function<Throwable, @Nullable String> reason) {
        Operator caller = Operator.of(request);
        try {
            Engine engine = adapter.engine();
            return engine.admin()
                    .onBehalfOf(new AuditTrail.Actor(caller.name(), caller.address()), () -> change.apply(engine));
        } catch (RuntimeException e) {
            RefusalLog.write(caller, action, String.valueOf(reason.apply(e)));
            throw e;
        } finally {
            monitor.expire();
        }
    }

    private static String counted(List<UUID> ids) {
        if (ids.isEmpty()) {
            throw new Problem.Raised(400, "No message was chosen.");
        }
        return Formats.count(ids.size(), "message");
    }
}
