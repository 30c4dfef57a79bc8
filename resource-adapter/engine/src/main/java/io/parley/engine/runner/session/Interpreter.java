package io.parley.engine.runner.session;

import io.parley.BrokerException;
import io.parley.engine.dialog.AuditTrail;
import io.parley.engine.runner.ddl.UsedDatabases;
import io.parley.engine.runner.query.Assignments;
import io.parley.engine.runner.query.Evaluator;
import io.parley.engine.runner.query.UncatchableException;
import io.parley.engine.runner.query.Variables;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.Conversation;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.ScriptContents;
import io.parley.engine.script.statement.SessionOption;
import io.parley.engine.script.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One session that runs statements in order, as a query window does. Its transactions are its thread's. */
public final class Interpreter {
    private final LiveQueryContext context;
    private final Output output;
    private final Variables variables = new Variables();
    private final Evaluator evaluator;
    private final SessionTransaction transaction;
    private final DialogStatements dialogs;
    private final UsedDatabases databases;
    private final DdlStatements definitions;
    private final ErrorHandling errors;
    private final List<Statement> batchSoFar = new ArrayList<>();
    private boolean audited;
    private boolean returned;
    private boolean noExec;
    private boolean abortsOnError;

    public Interpreter(LiveQueryContext context, Output output, SessionState state) {
        this.context = context;
        this.output = output;
        this.evaluator = new Evaluator(context, variables);
        this.transaction = new SessionTransaction(context.dialogs().store().transactions(), output);
        this.dialogs = new DialogStatements(context, evaluator, variables, output, transaction);
        this.errors = new ErrorHandling(evaluator, variables, output);
        this.databases = new UsedDatabases(
                () -> context.dialogs().call(op -> op.storage().databaseName()));
        this.definitions = new DdlStatements(context, databases, evaluator, output);
        this.noExec = state.noExec();
        this.abortsOnError = state.abortsOnError();
        databases.use(state.database());
    }

    /** From now on the audit records each script, or piece of one, that can change something. */
    public Interpreter audited() {
        audited = true;
        return this;
    }

    /** What another interpreter needs to go on with this session. */
    public SessionState state() {
        return new SessionState(noExec, abortsOnError, databases.current());
    }

    /** Runs scripts in order, up to the first failure. None is begun if one of them could not be read. */
    public void run(List<Script> scripts) {
        scripts.forEach(script -> ScriptException.throwIfAny(script.findings()));
        scripts.forEach(definitions::expect);
        scripts.forEach(this::run);
    }

    /** Runs a whole script. The first failure stops it, and rolls back the transaction that it has open. */
    public void run(Script script) {
        try {
            feed(script);
            if (transaction.depth() > 0) {
                List<Statement> all = ScriptContents.statements(script);
                throw new ScriptException(
                        all.get(all.size() - 1).at(),
                        266,
                        "The script ends in a transaction, which is rolled back; add COMMIT.");
            }
        } catch (RuntimeException e) {
            transaction.abandon(e);
            throw e;
        }
    }

    /** Runs the next piece of a session. Variables last until GO, and a failure leaves a usable transaction open. */
    public void feed(Script script) {
        ScriptException.throwIfAny(script.findings());
        script.findings().forEach(output::notice);
        definitions.expect(script);
        Optional<AuditTrail.Entry> entry = audited && ScriptSummary.mayChange(script)
                ? Optional.of(context.dialogs().auditTrail().entry(ScriptSummary.ofRun(List.of(script))))
                : Optional.empty();
        entry.filter(any -> !isDoomed()).ifPresent(AuditTrail.Entry::begin);
        runBatches(script);
        entry.filter(any -> !isDoomed()).ifPresent(begun -> begun.finish(0));
    }

    private void runBatches(Script script) {
        for (Script.Batch batch : script.batches()) {
            try {
                // As in SQL Server, a batch with a syntax error is not begun.
                ScriptException.throwIfAny(batch.flattened().stream()
                        .flatMap(statement -> statement.command() instanceof Command.Broken broken && broken.matters()
                                ? Stream.of(broken.error())
                                : Stream.empty())
                        .toList());
                batchSoFar.addAll(batch.statements());
                for (int round = 0; round < batch.repeat(); round++) {
                    runBatch(script, round == 0 ? batch : new Script.Batch(batchSoFar, 1, true));
                }
            } finally {
                if (batch.closed()) {
                    variables.endBatch();
                    batchSoFar.clear();
                }
            }
        }
    }

    /** Whether BEGIN TRANSACTION has been run, and not yet ended. */
    public boolean inTransaction() {
        return transaction.depth() > 0;
    }

    /** Whether the open transaction can only be rolled back. */
    public boolean isDoomed() {
        return transaction.isDoomed();
    }

    /** Rolls back the open transaction, if there is one. */
    public void rollBack() {
        transaction.abandon(new BrokerException("The session has ended."));
    }

    private void runBatch(Script script, Script.Batch batch) {
        ScriptContents.declarations(batch).forEach(variables::declare);
        returned = false;
        batch.statements().forEach(statement -> run(script, statement));
    }

    private void run(Script script, Statement statement) {
        if (returned || (noExec && statement.isStoppedByNoExec())) {
            return;
        }
        variables.setSession("@@TRANCOUNT", transaction.depth());
        variables.setSession("XACT_STATE", transaction.isDoomed() ? -1 : Math.min(transaction.depth(), 1));
        try {
            if (Thread.interrupted()) {
                throw new UncatchableException("The statement was cancelled.");
            }
            perform(script, statement);
        } catch (ScriptException e) {
            throw e;
        } catch (BrokerException e) {
            if (abortsOnError && !(statement.command() instanceof Control.RaiseError)) {
                transaction.doom();
            }
            throw new ScriptException(List.of(Finding.error(statement.at(), e)), e);
        }
    }

    private void perform(Script script, Statement statement) {
        Command command = statement.command();
        if (command instanceof Control.Select
                || command instanceof Conversation
                || command == Control.Plain.BEGIN_TRANSACTION) {
            context.catchUp();
        }
        if (command instanceof Control.Block block) {
            block.inner().forEach(inner -> run(script, inner));
        } else if (command instanceof Control.If branch) {
            Statement taken = evaluator.value(branch.condition()).isTrue() ? branch.then() : branch.otherwise();
            counted(0);
            if (taken != null) {
                run(script, taken);
            }
        } else if (command instanceof Control.Try attempt) {
            errors.attempt(() -> run(script, attempt.body()), () -> run(script, attempt.handler()));
        } else if (command instanceof Control.Declare || command instanceof Control.Assign) {
            Assignments.run(command, evaluator, variables);
        } else if (command instanceof Control.Select select) {
            counted(context.dialogs().call(op -> dialogs.show(evaluator.select(select.query()))));
        } else if (command instanceof Conversation conversation) {
            counted(dialogs.run(conversation));
        } else {
            performUncounted(script, statement);
            counted(0);
        }
    }

    private void performUncounted(Script script, Statement statement) {
        Command command = statement.command();
        if (command instanceof Ddl ddl) {
            definitions.run(script, statement.at(), ddl);
        } else if (command instanceof Control.Plain plain) {
            switch (plain) {
                case BEGIN_TRANSACTION -> transaction.begin();
                case COMMIT -> transaction.commit();
                case ROLLBACK -> transaction.rollBack();
                case RETURN -> returned = true;
            }
        } else if (command instanceof Control.SetOptions set) {
            setOptions(statement.at(), set);
        } else if (command instanceof Command.FlowChange steering) {
            throw new UncatchableException(steering.reason());
        } else if (command instanceof Control.Print print) {
            output.print(evaluator.value(print.text()).printed());
        } else if (command instanceof Control.Delay delay) {
            WaitForDelay.sleep(evaluator.value(delay.time()));
            context.fallBehind();
        } else if (command instanceof Control.Throw || command instanceof Control.RaiseError) {
            errors.raise(command);
        } else if (command instanceof Command.Use use) {
            databases.use(use.database());
            output.notice(Finding.of(Finding.Kind.SKIPPED, statement.at(), Command.Use.REASON));
        } else if (command instanceof Command.Foreign foreign && foreign.harmless()) {
            output.notice(Finding.of(Finding.Kind.SKIPPED, statement.at(), foreign.reason()));
        } else if (command instanceof Command.Broken broken) {
            throw new ScriptException(
                    List.of(broken.error()),
                    new UncatchableException(broken.error().message()));
        } else {
            throw new UncatchableException(
                    command instanceof Command.Foreign foreign
                            ? foreign.reason()
                            : ((Command.Unoffered) command).reason());
        }
    }

    private void setOptions(ScriptPosition at, Control.SetOptions set) {
        set.refusal().ifPresent(reason -> {
            throw new UncatchableException(reason);
        });
        noExec = set.unusual().getOrDefault(SessionOption.NOEXEC, noExec);
        abortsOnError = set.unusual().getOrDefault(SessionOption.XACT_ABORT, abortsOnError);
        if (set.changes(SessionOption.NOEXEC)) {
            output.notice(Finding.of(Finding.Kind.LEFT_OUT, at, "Nothing more is run until SET NOEXEC OFF."));
        }
    }

    private void counted(int rows) {
        variables.setSession("@@ROWCOUNT", rows);
        variables.setSession("@@ERROR", 0);
    }
}
