package io.parley.cli.shell;

import io.parley.engine.runner.session.Interpreter;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;

/** Where a shell's statements run. */
public interface ShellSession {
    /** Whether a script that is whole as it stands must still wait for more lines. */
    boolean waitsForMore(Script script);

    /** Runs the next piece. The variables keep what it sets. */
    void feed(ScriptSource source, SqlcmdVariables variables);

    boolean inTransaction();

    /** Whether the open transaction can only be rolled back. */
    boolean isDoomed();

    void rollBack();

    /** In this process, where variables and transactions last from one piece to the next. */
    record Local(Interpreter interpreter) implements ShellSession {
        @Override
        public boolean waitsForMore(Script script) {
            return false;
        }

        @Override
        public void feed(ScriptSource source, SqlcmdVariables variables) {
            interpreter.feed(ScriptReader.read(source, variables));
        }

        @Override
        public boolean inTransaction() {
            return interpreter.inTransaction();
        }

        @Override
        public boolean isDoomed() {
            return interpreter.isDoomed();
        }

        @Override
        public void rollBack() {
            interpreter.rollBack();
        }
    }
}
