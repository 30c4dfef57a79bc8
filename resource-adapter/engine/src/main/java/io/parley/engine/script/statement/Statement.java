package io.parley.engine.script.statement;

import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import java.util.function.Consumer;

/**
 * A statement and its place.
 *
 * @param label its first keywords, such as {@code CREATE TABLE}; safe to show
 */
public record Statement(ScriptPosition at, String label, Command command) {
    /** Visits this statement and then those inside it. */
    public void walk(Consumer<Statement> visitor) {
        visitor.accept(this);
        command.inner().forEach(statement -> statement.walk(visitor));
    }

    /** Whether Parley refuses it, and the statements after it would then not mean what their author meant. */
    public boolean spoilsTheRest() {
        return command instanceof Command.FlowChange
                || (command instanceof Control.SetOptions set && set.refusal().isPresent());
    }

    /** Whether SET NOEXEC ON keeps it from being run. Throws if that would depend on a condition. */
    public boolean isStoppedByNoExec() {
        if (command instanceof Control.Block || endsNoExec()) {
            return false;
        }
        walk(inner -> {
            if (inner.endsNoExec()) {
                throw new ScriptException(
                        inner.at, 0, "Under SET NOEXEC ON no IF or TRY is worked out; move this statement out of it.");
            }
        });
        return true;
    }

    private boolean endsNoExec() {
        return command instanceof Control.SetOptions set && set.resets(SessionOption.NOEXEC);
    }

    /** Whether this statement or one inside it is DDL of the broker's. */
    public boolean holdsDdl() {
        return command instanceof Ddl || command.inner().stream().anyMatch(Statement::holdsDdl);
    }
}
