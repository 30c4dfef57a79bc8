package io.parley.cli.shell;

import io.parley.cli.access.RemoteRunner;
import io.parley.engine.script.ScriptBundle;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.Statement;
import java.util.List;

/**
 * A shell's statements, run by a console. Variables and transactions end with their request, so what belongs together
 * is sent together: a transaction up to its end, and a batch up to its GO.
 *
 * @param eager whether a person is waiting, so that statements without variables are sent before GO
 */
public record RemoteSession(RemoteRunner runner, boolean eager) implements ShellSession {
    @Override
    public boolean waitsForMore(Script script) {
        int depth = 0;
        boolean batchIsOpen = false;
        for (Script.Batch batch : script.batches()) {
            for (Statement statement : batch.flattened()) {
                Command command = statement.command();
                if (command instanceof Control.Plain plain) {
                    depth = switch (plain) {
                        case BEGIN_TRANSACTION -> depth + 1;
                        case COMMIT -> Math.max(depth - 1, 0);
                        case ROLLBACK -> 0;
                        case RETURN -> depth;
                    };
                }
                batchIsOpen |= !batch.closed() && (!eager || command instanceof Control.Declare);
            }
        }
        return depth > 0 || batchIsOpen;
    }

    @Override
    public void feed(ScriptSource source, SqlcmdVariables variables) {
        ScriptBundle bundle = ScriptBundle.pack(List.of(source), variables);
        Script script = ScriptReader.read(source, variables);
        if (!script.findings().isEmpty()
                || script.batches().stream()
                        .anyMatch(batch -> !batch.statements().isEmpty())) {
            runner.run(bundle);
        }
    }

    @Override
    public boolean inTransaction() {
        return false;
    }

    @Override
    public boolean isDoomed() {
        return false;
    }

    @Override
    public void rollBack() {}
}
