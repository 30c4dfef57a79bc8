package io.parley.engine.admin;

import io.parley.AuditEntry;
import io.parley.BrokerAdmin;
import io.parley.Diagnosis;
import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.EndedDialogs;
import io.parley.FailedMessage;
import io.parley.FoundMessage;
import io.parley.MessageSelector;
import io.parley.QueueStatus;
import io.parley.ResultTable;
import io.parley.Story;
import io.parley.engine.activation.Activation;
import io.parley.engine.admin.browse.ChosenSides;
import io.parley.engine.admin.diagnose.Diagnoser;
import io.parley.engine.admin.removal.Removals;
import io.parley.engine.admin.search.Searches;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.patterns.Schedules;
import io.parley.engine.runner.Scripts;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongConsumer;

/** The broker's {@link BrokerAdmin}. */
public final class Admin implements BrokerAdmin {
    private final QueueControl queues;
    private final FailedMessages failures;
    private final Removals removals;
    private final Scripts scripts;
    private final Dialogs dialogs;
    private final Diagnoser diagnoser;

    public Admin(Dialogs dialogs, Activation activation, Scripts scripts, Diagnoser diagnoser) {
        this.scripts = scripts;
        this.diagnoser = diagnoser;
        this.dialogs = dialogs;
        this.queues = new QueueControl(dialogs, activation);
        this.removals = new Removals(dialogs);
        this.failures = new FailedMessages(dialogs);
    }

    @Override
    public List<String> apply(String script) {
        dialogs.permits().requireControl(dialogs);
        return scripts.apply(script);
    }

    @Override
    public List<ResultTable> execute(String script) {
        dialogs.permits().requireControl(dialogs);
        return scripts.execute(script);
    }

    @Override
    public List<QueueStatus> queues() {
        return queues.all();
    }

    @Override
    public QueueStatus queueStatus(String queue) {
        return queues.status(queue);
    }

    @Override
    public List<Diagnosis> diagnose() {
        dialogs.permits().requireControl(dialogs);
        return diagnoser.broker();
    }

    @Override
    public List<Diagnosis> diagnose(String fromService, String toService) {
        dialogs.permits().requireControl(dialogs);
        return diagnoser.pair(fromService, toService, null);
    }

    @Override
    public List<Diagnosis> diagnose(String fromService, String toService, String contract) {
        dialogs.permits().requireControl(dialogs);
        return diagnoser.pair(fromService, toService, contract);
    }

    @Override
    public List<Diagnosis> diagnose(UUID dialog) {
        dialogs.permits().requireControl(dialogs);
        return diagnoser.dialog(dialog);
    }

    @Override
    public void pause(String queue) {
        dialogs.permits().requireControl(dialogs);
        queues.pause(queue);
    }

    @Override
    public void resume(String queue) {
        dialogs.permits().requireControl(dialogs);
        queues.resume(queue);
    }

    @Override
    public void fire(String schedule) {
        dialogs.permits().requireControl(dialogs);
        dialogs.run(op -> Schedules.fireNow(op, schedule));
    }

    @Override
    public List<FailedMessage> failures(int max) {
        dialogs.permits().requireControl(dialogs);
        return failures.oldest(null, max);
    }

    @Override
    public List<FailedMessage> failures(String queue, int max) {
        dialogs.permits().requireControl(dialogs);
        return failures.oldest(queue, max);
    }

    /** The failing message or dead letter with this id. */
    public Optional<FailedMessage> failure(UUID id) {
        return failures.find(id);
    }

    @Override
    public void retry(Collection<UUID> ids) {
        dialogs.permits().requireControl(dialogs);
        failures.retry(ids);
    }

    @Override
    public void discard(Collection<UUID> ids) {
        dialogs.permits().requireControl(dialogs);
        failures.discard(ids);
    }

    @Override
    public List<FoundMessage> find(MessageSelector selector, int max) {
        return removals().find(selector, max);
    }

    @Override
    public Story search(String text, long reach) {
        dialogs.permits().requireControl(dialogs);
        return searches().search(text, reach);
    }

    /** For a front end that decides by itself who may look. */
    public Searches searches() {
        return new Searches(dialogs);
    }

    @Override
    public List<DialogSide> dialogs(DialogSelector selector, int max) {
        dialogs.permits().requireControl(dialogs);
        return new ChosenSides(dialogs, selector).first(max);
    }

    @Override
    public EndedDialogs endDialogs(DialogSelector selector, boolean dryRun, LongConsumer progress) {
        dialogs.permits().requireControl(dialogs);
        var ender = new DialogEnder(dialogs, selector);
        return dryRun ? ender.count(progress) : ender.end(dialogs.permits().callerName(), progress);
    }

    @Override
    public long purge(String queue, boolean dryRun, LongConsumer progress) {
        return removals().purge(queue, dryRun, progress, dialogs.permits().callerName());
    }

    @Override
    public long erase(MessageSelector selector, boolean dryRun, LongConsumer progress) {
        return removals().erase(selector, dryRun, progress, dialogs.permits().callerName());
    }

    @Override
    public List<AuditEntry> audit(int max) {
        return removals().audit(max);
    }

    /** For a front end that knows its user's name by itself. */
    public Removals removals() {
        dialogs.permits().requireControl(dialogs);
        return removals;
    }
}
