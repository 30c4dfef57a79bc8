package io.parley.engine.runner;

import io.parley.engine.runner.session.Interpreter;
import io.parley.engine.runner.session.Output;
import io.parley.engine.runner.session.SessionState;
import io.parley.engine.script.statement.Script;
import java.util.List;

/** Takes scripts that have been read already, with their files and variables. */
public interface ScriptRunner {
    /** Brings the definitions to what the scripts say, all or nothing. */
    Scripts.Applied apply(List<Script> scripts, Scripts.Mode mode);

    /** An operator's session, which runs statements in order, on the thread that calls it. */
    default Interpreter interpreter(Output output) {
        return interpreter(output, SessionState.NEW);
    }

    /** The same, going on where another has stopped. */
    Interpreter interpreter(Output output, SessionState state);
}
