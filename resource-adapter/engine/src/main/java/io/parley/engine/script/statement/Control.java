package io.parley.engine.script.statement;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The T-SQL around the broker's statements: variables, queries, branches and transactions. */
public interface Control extends Command {
    /** DECLARE. */
    record Declare(List<Declaration> variables) implements Control {}

    /** A variable or a column. A table variable has columns instead of a type. */
    record Declaration(
            String name, @Nullable DataType type, @Nullable Expression initial, List<Declaration> columns) {}

    /** SET of a variable. */
    record Assign(String variable, Expression value) implements Control {}

    /** SET of session options, with whether each leaves its usual value. */
    record SetOptions(Map<SessionOption, Boolean> unusual) implements Control {
        /** Whether it gives the option its usual value. */
        public boolean resets(SessionOption option) {
            return !unusual.getOrDefault(option, true);
        }

        /** Whether it gives the option another. */
        public boolean changes(SessionOption option) {
            return unusual.getOrDefault(option, false);
        }

        /** Why statements cannot be run after it, if they cannot. */
        public Optional<String> refusal() {
            return unusual.keySet().stream()
                    .filter(option -> changes(option) && option.impact() != SessionOption.Impact.OBEYED)
                    .map(SessionOption::refusal)
                    .findFirst();
        }
    }

    /** SELECT. */
    record Select(Query query) implements Control {}

    /** PRINT. */
    record Print(Expression text) implements Control {}

    /** WAITFOR DELAY. */
    record Delay(Expression time) implements Control {}

    /** THROW: without arguments, or with a number, a message and a state. */
    record Throw(List<Expression> arguments) implements Control {}

    /** RAISERROR: a format, a severity, a state, and the values for the format. */
    record RaiseError(List<Expression> arguments) implements Control {
        /** The highest severity that only prints. */
        public static final int HIGHEST_NOTICE = 10;
    }

    /** A statement that is one word, as far as its meaning goes. */
    enum Plain implements Control {
        BEGIN_TRANSACTION,
        COMMIT,
        ROLLBACK,
        RETURN
    }

    /** BEGIN … END. */
    record Block(List<Statement> inner) implements Control {}

    /** IF. A loop is read as one whose condition is {@link Expression.Unknown}. */
    record If(
            Expression condition, Statement then, @Nullable Statement otherwise) implements Control {
        @Override
        public List<Statement> inner() {
            return otherwise == null ? List.of(then) : List.of(then, otherwise);
        }
    }

    /** TRY and CATCH. */
    record Try(Statement body, Statement handler) implements Control {
        @Override
        public List<Statement> inner() {
            return List.of(body, handler);
        }
    }
}
