package io.parley.cli.access;

import io.parley.BrokerException;
import io.parley.engine.runner.remote.LiveRuns;
import io.parley.engine.runner.session.Output;
import io.parley.engine.runner.session.SessionState;
import io.parley.engine.script.ScriptBundle;
import io.parley.engine.script.finding.ScriptException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Has a console run scripts, one request after the other, and gives a receipt for output once it has been written. */
public final class RemoteRunner {
    private final ConsoleClient console;
    private final Output output;
    private SessionState session = SessionState.NEW;

    public RemoteRunner(ConsoleClient console, Output output) {
        this.console = console;
        this.output = output;
    }

    /** Throws what the scripts threw. */
    public void run(ScriptBundle scripts) {
        String query = ConsoleClient.query(
                "noExec", session.noExec(), "abortsOnError", session.abortsOnError(), "database", session.database());
        List<LiveRuns.End> ends = new ArrayList<>();
        console.postForLines("run/live" + query, scripts, LiveRuns.Line.class, line -> {
            Optional.ofNullable(line.item()).ifPresent(item -> item.replay(output));
            Optional.ofNullable(line.receipt()).ifPresent(this::confirm);
            Optional.ofNullable(line.end()).ifPresent(ends::add);
        });
        if (ends.isEmpty()) {
            throw new BrokerException(
                    "The server's answer broke off. The script may have run in part; look before you try again.");
        }
        session = ends.get(0).session();
        ScriptException.throwIfAny(ends.get(0).errors());
    }

    private void confirm(UUID receipt) {
        output.confirm();
        console.post("run/receipt", Map.of("receipt", receipt));
    }
}
