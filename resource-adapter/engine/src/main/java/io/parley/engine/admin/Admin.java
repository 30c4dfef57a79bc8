package io.parley.engine.admin;

import io.parley.AuditEntry;
import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.BrokerException;
import io.parley.Diagnosis;
import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.EndedDialogs;
import io.parley.FailedMessage;
import io.parley.FailureFilter;
import io.parley.FailureGroup;
import io.parley.FoundMessage;
import io.parley.MessageSelector;
import io.parley.QueueStatus;
import io.parley.ResultTable;
import io.parley.ScriptChanges;
import io.parley.Story;
import io.parley.engine.activation.Activation;
import io.parley.engine.admin.browse.ChosenSides;
import io.parley.engine.admin.browse.Page;
import io.parley.engine.admin.diagnose.Diagnoser;
import io.parley.engine.admin.failures.BulkRemedy;
import io.parley.engine.admin.failures.FailedMessages;
import io.parley.engine.admin.failures.FailureGroups;
import io.parley.engine.admin.failures.NamedFailures;
import io.parley.engine.admin.failures.Remedy;
import io.parley.engine.admin.removal.Removals;
import io.parley.engine.admin.search.Searches;
import io.parley.engine.dialog.AuditTrail;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.patterns.Schedules;
import io.parley.engine.runner.ScriptRunner;
import io.parley.engine.runner.Scripts;
import io.parley.engine.runner.session.Interpreter;
import io.parley.engine.runner.session.Output;
import io.parley.engine.runner.session.SessionState;
import io.parley.engine.script.statement.Script;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The broker's {@link BrokerAdmin}. */
public final class Admin implements BrokerAdmin, ScriptRunner {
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
        return scripts().apply(script, Scripts.Mode.SAFE).changes();
    }

    @Override
    public ScriptChanges plan(String script) {
        return scripts().apply(script, Scripts.Mode.DRY_RUN);
    }

    @Override
    public ScriptChanges applyWithForce(String script) {
        return scripts().apply(script, Scripts.Mode.FORCE);
    }

    @Override
    public Scripts.Applied apply(List<Script> read, Scripts.Mode mode) {
        return scripts().apply(read, mode);
    }

    @Override
    public List<ResultTable> execute(String script) {
        return scripts().execute(script);
    }

    @Override
    public Interpreter interpreter(Output output, SessionState state) {
        return scripts().interpreter(output, state);
    }

    @Override
    public String export() {
        return scripts.export();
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
        audited("pause queue " + queue, op -> queues.pause(queue));
    }

    @Override
    public void resume(String queue) {
        dialogs.permits().requireControl(dialogs);
        audited("resume queue " + queue, op -> queues.resume(queue));
    }

    @Override
    public void limitRate(String queue, int calls, TimeUnit per) {
        dialogs.permits().requireControl(dialogs);
        Rate rate = Rate.of(calls, per);
        audited("limit queue " + queue + " to " + rate, op -> queues.limit(queue, rate));
    }

    @Override
    public void removeRateLimit(String queue) {
        dialogs.permits().requireControl(dialogs);
        audited("remove the rate limit of queue " + queue, op -> queues.limit(queue, null));
    }

    @Override
    public void pauseSchedule(String schedule) {
        dialogs.permits().requireControl(dialogs);
        audited("pause schedule " + schedule, op -> new ScheduleControl(dialogs).pause(schedule));
    }

    @Override
    public void resumeSchedule(String schedule) {
        dialogs.permits().requireControl(dialogs);
        audited("resume schedule " + schedule, op -> new ScheduleControl(dialogs).resume(schedule));
    }

    @Override
    public void fire(String schedule) {
        dialogs.permits().requireControl(dialogs);
        audited("fire schedule " + schedule, op -> Schedules.fireNow(op, schedule));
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

    @Override
    public List<FailureGroup> failureGroups(FailureFilter filter) {
        return countFailures(filter).groups();
    }

    /** The groups, with a way to page through their failures. */
    public FailureGroups countFailures(FailureFilter filter) {
        dialogs.permits().requireControl(dialogs);
        return FailureGroups.of(dialogs, filter);
    }

    /** The failing message or dead letter with this id. */
    public Optional<FailedMessage> failure(UUID id) {
        return failures.find(id);
    }

    @Override
    public void retry(Collection<UUID> ids) {
        dialogs.permits().requireControl(dialogs);
        new NamedFailures(dialogs).apply(Remedy.RETRY, ids);
    }

    @Override
    public void retry(UUID id, Body corrected) {
        dialogs.permits().requireControl(dialogs);
        new NamedFailures(dialogs).correct(id, corrected);
    }

    @Override
    public long retryAll(FailureFilter filter, LongConsumer progress) {
        dialogs.permits().requireControl(dialogs);
        return BulkRemedy.run(dialogs, Remedy.RETRY, filter, progress);
    }

    @Override
    public void discard(Collection<UUID> ids) {
        dialogs.permits().requireControl(dialogs);
        new NamedFailures(dialogs).apply(Remedy.DISCARD, ids);
    }

    @Override
    public long discardAll(FailureFilter filter, LongConsumer progress) {
        dialogs.permits().requireControl(dialogs);
        return BulkRemedy.run(dialogs, Remedy.DISCARD, filter, progress);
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
        return dryRun ? ender.count(progress) : ender.end(progress);
    }

    @Override
    public long purge(String queue, boolean dryRun, LongConsumer progress) {
        return removals().purge(queue, dryRun, progress);
    }

    @Override
    public long erase(MessageSelector selector, boolean dryRun, LongConsumer progress) {
        return removals().erase(selector, dryRun, progress);
    }

    @Override
    public List<AuditEntry> audit(String text, int max) {
        dialogs.permits().requireControl(dialogs);
        if (max < 1) {
            throw new BrokerException("At most " + max + " entries were asked for; ask for 1 or more.");
        }
        return dialogs.call(op -> op.storage().audit().latest(text.strip(), 0, max));
    }

    /** The same, a page at a time. */
    public Page<AuditEntry> audit(String text, @Nullable String cursor, int size) {
        return dialogs.call(op -> {
            var audit = op.storage().audit();
            String wanted = text.strip();
            return Page.byNumber(cursor, size, audit.count(wanted), (offset, max) -> audit.latest(wanted, offset, max));
        });
    }

    /** The message that an entry of the audit has kept, as it was before its body was corrected. */
    public Optional<FoundMessage> original(UUID entry) {
        return removals.original(entry);
    }

    /** For a front end that knows its user: the audit names that one for what this thread does meanwhile. */
    public <T> T onBehalfOf(AuditTrail.Actor actor, Supplier<T> work) {
        return dialogs.auditTrail().onBehalfOf(actor, work);
    }

    private void audited(String action, Consumer<Operation> change) {
        dialogs.run(op -> {
            change.accept(op);
            dialogs.auditTrail().record(op, action, 0);
        });
    }

    private Scripts scripts() {
        dialogs.permits().requireControl(dialogs);
        return scripts;
    }

    private Removals removals() {
        dialogs.permits().requireControl(dialogs);
        return removals;
    }
}
