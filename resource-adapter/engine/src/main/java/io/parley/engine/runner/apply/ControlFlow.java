package io.parley.engine.runner.apply;

import io.parley.BrokerException;
import io.parley.engine.runner.query.Evaluator;
import io.parley.engine.runner.query.UncatchableException;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.SessionOption;
import io.parley.engine.script.statement.Statement;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows, for {@code apply}, the statements that decide whether later DDL is run, or whether earlier DDL stays. One
 * that it cannot follow is an error as soon as a definition depends on it.
 */
final class ControlFlow {
    private final Evaluator evaluator;
    private final Consumer<Finding> errors;
    private final Set<SessionOption> changingValues = EnumSet.noneOf(SessionOption.class);
    private boolean returned;
    private boolean noExec;
    private @Nullable Finding obstacleInBatch;
    private @Nullable Finding obstacleUntilNoExecOff;
    private @Nullable Finding obstacle;
    private int transactions;
    private @Nullable ScriptPosition uncommitted;

    ControlFlow(Evaluator evaluator, Consumer<Finding> errors) {
        this.evaluator = evaluator;
        this.errors = errors;
    }

    void beginBatch() {
        returned = false;
        obstacleInBatch = null;
    }

    /** Why a statement is not run, if it is not. */
    Optional<String> whyLeftOut(Statement statement) {
        if (returned) {
            return Optional.of("a RETURN comes before it");
        }
        return noExec && statement.isStoppedByNoExec()
                ? Optional.of("SET NOEXEC ON comes before it")
                : Optional.empty();
    }

    /** {@code @@TRANCOUNT}. */
    int transactions() {
        return transactions;
    }

    /** Throws unless an expression has here the value that it would have in SQL Server. */
    void requireUsualValues() {
        if (!changingValues.isEmpty()) {
            throw new UncatchableException(changingValues.iterator().next().refusal());
        }
    }

    /** A statement of DDL has been reached. */
    void define(ScriptPosition at) {
        Stream.of(obstacleInBatch, obstacleUntilNoExecOff, obstacle)
                .filter(Objects::nonNull)
                .forEach(errors);
        if (transactions > 0 && uncommitted == null) {
            uncommitted = at;
        }
    }

    /**
     * Any other statement has been reached.
     *
     * @param certain false if it is under a condition that cannot be worked out
     */
    void follow(Statement statement, boolean certain) {
        Command command = statement.command();
        if (command instanceof Command.FlowChange steering) {
            Finding refusal = error(statement.at(), steering.reason());
            if (steering.untilGo()) {
                obstacleInBatch = refusal;
            } else {
                obstacle = refusal;
            }
        } else if (command instanceof Control.SetOptions set) {
            follow(statement, set, certain);
        } else if (command == Control.Plain.BEGIN_TRANSACTION) {
            transactions++;
        } else if (command == Control.Plain.RETURN && certain) {
            returned = true;
        } else {
            // By its first word, since that also tells of a form that the grammar does not read.
            switch (statement.label().split(" ", -1)[0]) {
                case "RETURN" -> obstacleInBatch = mayStop(statement);
                case "THROW", "RAISERROR" -> obstacle = onlyPrints(command) ? obstacle : mayStop(statement);
                case "COMMIT" -> commit();
                case "ROLLBACK" -> rollBack(statement, certain);
                default -> {}
            }
        }
    }

    /** The last script has ended. */
    void end() {
        if (uncommitted != null) {
            errors.accept(error(uncommitted, "This is in a transaction that is never committed; add COMMIT."));
        }
    }

    private void follow(Statement statement, Control.SetOptions set, boolean certain) {
        for (SessionOption option : set.unusual().keySet()) {
            if (option == SessionOption.NOEXEC && certain) {
                noExec = set.changes(option);
                obstacleUntilNoExecOff = null;
            } else if (option == SessionOption.NOEXEC && set.changes(option)) {
                obstacleUntilNoExecOff = mayStop(statement);
            } else if (option.impact() == SessionOption.Impact.VALUES && set.changes(option)) {
                changingValues.add(option);
            } else if (certain) {
                changingValues.remove(option);
            }
        }
    }

    private void commit() {
        transactions = Math.max(transactions - 1, 0);
        if (transactions == 0) {
            uncommitted = null;
        }
    }

    private void rollBack(Statement statement, boolean certain) {
        if (uncommitted != null) {
            errors.accept(error(
                    statement.at(),
                    "This ROLLBACK would undo the DDL from " + uncommitted + " on; take it out, since apply is one"
                            + " transaction of its own. To try a script, use --dry-run."));
        }
        uncommitted = null;
        if (certain) {
            transactions = 0;
        }
    }

    private boolean onlyPrints(Command command) {
        try {
            return command instanceof Control.RaiseError raised
                    && evaluator.value(raised.arguments().get(1)).number() <= Control.RaiseError.HIGHEST_NOTICE;
        } catch (BrokerException severityUnknown) {
            return false;
        }
    }

    private static Finding mayStop(Statement statement) {
        return error(
                statement.at(),
                "This " + statement.label() + " is reached, or may be, and would keep the DDL after it from running;"
                        + " mend its cause, or take it out.");
    }

    private static Finding error(ScriptPosition at, String message) {
        return Finding.of(Finding.Kind.ERROR, at, message);
    }
}
