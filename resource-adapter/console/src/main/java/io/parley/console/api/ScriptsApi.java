package io.parley.console.api;

import io.parley.console.broker.Actions;
import io.parley.console.broker.Adapter;
import io.parley.console.security.Problem;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.runner.Scripts;
import io.parley.engine.runner.remote.LiveRuns;
import io.parley.engine.runner.remote.Transcript;
import io.parley.engine.runner.session.SessionState;
import io.parley.engine.script.ScriptBundle;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Conversation;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.Statement;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies, runs and exports scripts. A script that fails is an answer like any other, with its errors in it. */
@Path("api")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@RequestScoped
public class ScriptsApi {
    private static final int MOST_LISTED = 100;
    private static final LiveRuns LIVE_RUNS = new LiveRuns(Duration.ofMinutes(1));
    private static final Jsonb JSON = JsonbBuilder.create();

    /** What the reader of a live run sends back. */
    public record Receipt(@Nullable UUID receipt) {}

    @Inject
    Adapter adapter;

    @Inject
    Actions actions;

    @GET
    @Path("export")
    @Produces("text/plain;charset=UTF-8")
    public String export() {
        return adapter.engine().scripts().export();
    }

    @POST
    @Path("apply")
    public Transcript apply(
            @QueryParam("mode") @DefaultValue("SAFE") Scripts.Mode mode, @Nullable ScriptBundle bundle) {
        List<Script> scripts = read(bundle);
        if (mode == Scripts.Mode.DRY_RUN) {
            return Transcript.ofApply(adapter.engine().scripts(), scripts, mode);
        }
        return actions.audited(
                (mode == Scripts.Mode.FORCE ? "apply with force " : "apply ") + names(scripts),
                engine -> Transcript.ofApply(engine.scripts(), scripts, mode),
                ScriptsApi::changes,
                transcript -> stop(transcript.errors()));
    }

    @POST
    @Path("run")
    public Transcript run(@Nullable ScriptBundle bundle) {
        List<Script> scripts = read(bundle);
        return actions.audited(
                "run " + names(scripts) + ": " + statements(scripts),
                engine -> Transcript.ofRun(engine.scripts(), scripts),
                transcript -> "",
                transcript -> stop(transcript.errors()));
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
            LiveRuns.Wire wire = line -> {
                out.write((JSON.toJson(line) + "\n").getBytes(StandardCharsets.UTF_8));
                out.flush();
            };
            LiveRuns.End end = actions.audited(
                    "run " + names(scripts) + ": " + statements(scripts),
                    engine -> LIVE_RUNS.run(engine.scripts(), scripts, session, wire),
                    ended -> "",
                    ended -> stop(ended.errors()));
            wire.send(new LiveRuns.Line(null, null, end));
        };
    }

    @POST
    @Path("run/receipt")
    public void confirm(@Nullable Receipt given) {
        LIVE_RUNS.confirm(Problem.required(Problem.required(given, "receipt").receipt(), "receipt"));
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

    private static String names(List<Script> scripts) {
        return listed(scripts.stream().map(script -> script.source().name()).toList());
    }

    private static String changes(Transcript transcript) {
        Scripts.Applied applied = transcript.applied();
        if (applied == null) {
            return "";
        }
        return ": " + (applied.changes().isEmpty() ? "no changes" : listed(applied.changes()));
    }

    /** Only the place: the text of an error may quote the script's data. */
    private static Optional<String> stop(List<Finding> errors) {
        return errors.stream().findFirst().map(error -> "It stopped with an error at " + error.at() + ".");
    }

    /** Keywords and the names of objects, but never the text, which may hold passwords and bodies. */
    private static String statements(List<Script> scripts) {
        return listed(scripts.stream()
                .flatMap(script -> script.batches().stream())
                .flatMap(batch -> batch.flattened().stream())
                .map(ScriptsApi::described)
                .distinct()
                .toList());
    }

    private static String described(Statement statement) {
        Command command = statement.command();
        if (command instanceof Ddl.Create create) {
            return "CREATE " + create.name();
        }
        if (command instanceof Ddl.Alter alter) {
            return "ALTER " + alter.name();
        }
        if (command instanceof Ddl.Drop drop) {
            return "DROP " + listed(drop.names());
        }
        if (command instanceof Ddl.Permit permit) {
            return statement.label() + " ("
                    + listed(permit.permissions().stream().map(Permission::name).toList()) + ")";
        }
        if (command instanceof Ddl.SetBroker broker) {
            return "ALTER DATABASE SET " + listed(broker.options());
        }
        return command instanceof Conversation.Receive receive ? "RECEIVE FROM " + receive.queue() : statement.label();
    }

    private static String listed(List<?> items) {
        return items.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "))
                + (items.size() > MOST_LISTED ? " and " + (items.size() - MOST_LISTED) + " more" : "");
    }
}
