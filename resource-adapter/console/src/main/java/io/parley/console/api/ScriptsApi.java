package io.parley.console.api;

import io.parley.console.broker.Adapter;
import io.parley.console.broker.ScriptActions;
import io.parley.console.security.Problem;
import io.parley.console.text.JsonLines;
import io.parley.engine.runner.Scripts;
import io.parley.engine.runner.remote.LiveRuns;
import io.parley.engine.runner.remote.Transcript;
import io.parley.engine.runner.session.SessionState;
import io.parley.engine.script.ScriptBundle;
import io.parley.engine.script.statement.Script;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies, runs and exports scripts. A script that fails is an answer like any other, with its errors in it. */
@Path("api")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@RequestScoped
public class ScriptsApi {
    /** What the reader of a live run sends back. */
    public record Receipt(@Nullable UUID receipt) {}

    @Inject
    Adapter adapter;

    @Inject
    ScriptActions scriptActions;

    @GET
    @Path("export")
    @Produces("text/plain;charset=UTF-8")
    public String export() {
        return adapter.engine().admin().export();
    }

    @POST
    @Path("apply")
    public Transcript apply(
            @QueryParam("mode") @DefaultValue("SAFE") Scripts.Mode mode, @Nullable ScriptBundle bundle) {
        return scriptActions.apply(read(bundle), mode);
    }

    @POST
    @Path("run")
    public Transcript run(@Nullable ScriptBundle bundle) {
        return scriptActions.run(read(bundle));
    }

    /** Answers with a line of JSON at a time, while the scripts run. The parameters go on with an earlier run's session. */
    @POST
    @Path("run/live")
    public StreamingOutput runLive(
            @QueryParam("noExec") boolean noExec,
            @QueryParam("abortsOnError") boolean abortsOnError,
            @QueryParam("database") @DefaultValue("") String database,
            @Nullable ScriptBundle bundle) {
        List<Script> scripts = read(bundle);
        var session = new SessionState(noExec, abortsOnError, database);
        return out -> {
            LiveRuns.Wire wire = line -> JsonLines.write(out, line);
            wire.send(new LiveRuns.Line(null, null, scriptActions.runLive(scripts, session, wire)));
        };
    }

    @POST
    @Path("run/receipt")
    public void confirm(@Nullable Receipt given) {
        scriptActions.confirm(
                Problem.required(Problem.required(given, "receipt").receipt(), "receipt"));
    }

    private static List<Script> read(@Nullable ScriptBundle given) {
        ScriptBundle bundle = Problem.required(given, "scripts");
        var whole = new ScriptBundle(
                Problem.required(bundle.scripts(), "scripts"),
                Objects.requireNonNullElse(bundle.files(), List.of()),
                Objects.requireNonNullElse(bundle.variables(), Map.of()));
        Stream.concat(whole.scripts().stream(), whole.files().stream()).forEach(part -> {
            Problem.required(Problem.required(part, "name").name(), "name");
            Problem.required(part.content(), "content");
        });
        return whole.read();
    }
}
