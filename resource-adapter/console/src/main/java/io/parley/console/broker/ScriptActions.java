package io.parley.console.broker;

import io.parley.engine.runner.Scripts;
import io.parley.engine.runner.remote.Transcript;
import io.parley.engine.runner.session.ScriptSummary;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.statement.Script;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;

/** Applies and runs scripts, for the page and for the API. */
@RequestScoped
public class ScriptActions {
    @Inject
    Adapter adapter;

    @Inject
    Actions actions;

    public Transcript apply(List<Script> scripts, Scripts.Mode mode) {
        if (mode == Scripts.Mode.DRY_RUN) {
            return Transcript.ofApply(adapter.engine().scripts(), scripts, mode);
        }
        return actions.audited(
                ScriptSummary.ofApply(scripts, mode == Scripts.Mode.FORCE, List.of()),
                engine -> Transcript.ofApply(engine.scripts(), scripts, mode),
                transcript -> stop(transcript.errors()));
    }

    public Transcript run(List<Script> scripts) {
        return actions.audited(
                ScriptSummary.ofRun(scripts),
                engine -> Transcript.ofRun(engine.scripts(), scripts),
                transcript -> stop(transcript.errors()));
    }

    /** What the log says of errors. It is only the place, since the text of one may quote the script's data. */
    public static Optional<String> stop(List<Finding> errors) {
        return errors.stream().findFirst().map(error -> "It stopped with an error at " + error.at() + ".");
    }
}
