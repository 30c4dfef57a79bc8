package io.parley.engine.runner.query;

import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;

/** DECLARE with a value, and SET. */
public final class Assignments {
    private Assignments() {}

    public static void run(Command command, Evaluator evaluator, Variables variables) {
        if (command instanceof Control.Assign assign) {
            variables.set(assign.variable(), evaluator.value(assign.value()));
            variables.setSession("@@ROWCOUNT", 1);
            return;
        }
        for (Control.Declaration variable : ((Control.Declare) command).variables()) {
            if (variable.initial() != null) {
                variables.set(variable.name(), evaluator.value(variable.initial()));
            }
        }
    }
}
