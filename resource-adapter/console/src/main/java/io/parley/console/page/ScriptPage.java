package io.parley.console.page;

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
import jakarta.json.Json;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Runs or applies a script that an operator types, such as the remedy of a finding. */
@Path("script")
@Produces(View.HTML)
@RequestScoped
public class ScriptPage {
    private static final String NAME = "script";

    /** What applying a script gave, or would give. */
    public record Outcome(String script, Transcript transcript, boolean dryRun) {
        /** The fields of a request for this very script, whatever has been typed since. */
        public String request() {
            return Json.createObjectBuilder().add("text", script).build().toString();
        }
    }

    /** A script to run. */
    public record Typed(@Nullable String text) {}

    /** A {@link LiveRuns.Line} as the page shows it. */
    public record Shown(String html, @Nullable UUID receipt, boolean finished) {}

    @Inject
    ScriptActions actions;

    public static String text(Transcript.Cell cell) {
        return switch (cell.type()) {
            case NULL -> "NULL";
            case BINARY ->
                "0x"
                        + HexFormat.of()
                                .withUpperCase()
                                .formatHex(Base64.getDecoder().decode(cell.text()));
            default -> cell.text();
        };
    }

    @GET
    public View form() {
        return new View("script", "");
    }

    @POST
    @Path("run")
    @Consumes(MediaType.APPLICATION_JSON)
    @Produces(MediaType.APPLICATION_JSON)
    public StreamingOutput run(@Nullable Typed typed) {
        List<Script> scripts = read(Problem.required(Problem.required(typed, "text").text, "text"));
        return out -> {
            LiveRuns.End end = actions.runLive(scripts, SessionState.NEW, line -> JsonLines.write(out, shown(line)));
            JsonLines.write(out, new Shown(ViewWriter.part("scriptEnd", end.errors()), null, true));
        };
    }

    /** What would be refused for its losses is answered with its plan, which offers force. */
    @POST
    @Path("apply/{mode}")
    public View apply(@PathParam("mode") Scripts.Mode mode, @FormParam("text") @Nullable String given) {
        String text = Problem.required(given, "text");
        List<Script> scripts = read(text);
        if (mode != Scripts.Mode.FORCE) {
            Transcript plan = actions.apply(scripts, Scripts.Mode.DRY_RUN);
            Scripts.Applied planned = plan.applied();
            if (mode == Scripts.Mode.DRY_RUN
                    || (planned != null && !planned.losses().isEmpty())) {
                return new View("scriptOutcome", new Outcome(text, plan, true));
            }
        }
        return new View("scriptOutcome", new Outcome(text, actions.apply(scripts, mode), false));
    }

    private static Shown shown(LiveRuns.Line line) {
        return new Shown(line.item() == null ? "" : ViewWriter.part("scriptItem", line.item()), line.receipt(), false);
    }

    /** As a bundle, so that it can name no file and no variable of the server. */
    private static List<Script> read(String text) {
        byte[] content = text.getBytes(StandardCharsets.UTF_8);
        var part = new ScriptBundle.Part(NAME, Base64.getEncoder().encodeToString(content), 1, null);
        return new ScriptBundle(List.of(part), List.of(), Map.of()).read();
    }
}
