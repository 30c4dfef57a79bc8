package io.parley.engine.runner.session;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.ServerReport;
import java.util.List;

/** Where the {@code dm_broker_} views get their rows. */
public interface RunningServers {
    List<ServerReport> reports(Operation op);
}
