package io.parley.console.page;

import io.parley.console.broker.ScriptActions;
import io.parley.console.security.Problem;
import io.parley.engine.runner.Scripts;
import io.parley.engine.runner.remote.Transcript;
import io.parley.engine.script.ScriptBundle;
import io.parley.engine.script.statement.Script;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs or applies a script that an operator types, such as the remedy of a finding. */
@Path("script")
@Produces(View.HTML)
@RequestScoped
public class ScriptPage {
    private static final String NAME = "script";

    /** What a script gave. */
    public record Outcome(Transcript transcript, boolean dryRun) {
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
    }

    @Inject
    ScriptActions actions;

    @GET
    public View form() {
        return new View("script", "");
    }

    @POST
    @Path("run")
    public View run(@FormParam("text") @Nullable String text) {
        return new View("scriptOutcome", new Outcome(actions.run(read(text)), false));
    }

    @POST
    @Path("apply/{mode}")
    public View apply(@PathParam("mode") Scripts.Mode mode, @FormParam("text") @Nullable String text) {
        return new View("scriptOutcome", new Outcome(actions.apply(read(text), mode), mode == Scripts.Mode.DRY_RUN));
    }

    /** As a bundle, so that it can name no file and no variable of the server. */
    private static List<Script> read(@Nullable String text) {
        byte[] content = Problem.required(text, "text").getBytes(StandardCharsets.UTF_8);
        var part = new ScriptBundle.Part(NAME, Base64.getEncoder().encodeToString(content), 1, null);
        return new ScriptBundle(List.of(part), List.of(), Map.of()).read();
    }
}
