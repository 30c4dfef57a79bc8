package io.parley.console.broker;

import io.parley.engine.runner.Scripts;
import io.parley.engine.runner.remote.LiveRuns;
import io.parley.engine.runner.remote.Transcript;
import io.parley.engine.runner.session.ScriptSummary;
import io.parley.engine.runner.session.SessionState;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.statement.Script;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Applies and runs scripts, for the page and for the API. */
@RequestScoped
public class ScriptActions {
    private static final LiveRuns LIVE_RUNS = new LiveRuns(Duration.ofMinutes(1));

    @Inject
    Adapter adapter;

    @Inject
    Actions actions;

    public Transcript apply(List<Script> scripts, Scripts.Mode mode) {
        if (mode == Scripts.Mode.DRY_RUN) {
            return Transcript.ofApply(adapter.engine().admin(), scripts, mode);
        }
        return actions.audited(
                ScriptSummary.ofApply(scripts, mode == Scripts.Mode.FORCE, List.of()),
                engine -> Transcript.ofApply(engine.admin(), scripts, mode),
                transcript -> stop(transcript.errors()));
    }

    public Transcript run(List<Script> scripts) {
        return actions.audited(
                ScriptSummary.ofRun(scripts),
                engine -> Transcript.ofRun(engine.admin(), scripts),
                transcript -> stop(transcript.errors()));
    }

    /** Sends the output while the scripts run, and returns the line that is left to send. */
    public LiveRuns.End runLive(List<Script> scripts, SessionState session, LiveRuns.Wire wire) {
        return actions.audited(
                ScriptSummary.ofRun(scripts),
                engine -> LIVE_RUNS.run(engine.admin(), scripts, session, wire),
                end -> stop(end.errors()));
    }

    public void confirm(UUID receipt) {
        LIVE_RUNS.confirm(receipt);
    }

    /** What the log says of errors. It is only the place, since the text of one may quote the script's data. */
    private static Optional<String> stop(List<Finding> errors) {
        return errors.stream().findFirst().map(error -> "It stopped with an error at " + error.at() + ".");
    }
}
