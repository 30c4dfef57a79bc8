package io.parley.console.api;

import io.parley.AuditEntry;
import io.parley.BrokerConnection;
import io.parley.Diagnosis;
import io.parley.console.broker.Actions;
import io.parley.console.broker.Adapter;
import io.parley.console.security.Problem;
import io.parley.engine.admin.diagnose.Diagnoser;
import io.parley.engine.admin.watch.MessageSummary;
import io.parley.engine.admin.watch.Overview;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Status, findings, messages and the audit, and pausing queues. */
@Path("api")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@RequestScoped
public class OperationsApi {
    /** The queue to act on. */
    public record Named(@Nullable String queue) {}

    @Inject
    Adapter adapter;

    @Inject
    Actions actions;

    @GET
    @Path("overview")
    public Overview overview() {
        return adapter.engine().monitor().overview();
    }

    @GET
    @Path("diagnose")
    public List<Diagnosis> diagnose(
            @QueryParam("from") @Nullable String from,
            @QueryParam("to") @Nullable String to,
            @QueryParam("contract") @Nullable String contract,
            @QueryParam("dialog") @Nullable String dialog) {
        Diagnoser diagnoser = adapter.engine().diagnoser();
        if (dialog != null) {
            return diagnoser.dialog(Problem.uuid(dialog));
        }
        return from == null && to == null && contract == null
                ? diagnoser.broker()
                : diagnoser.pair(Problem.required(from, "from"), Problem.required(to, "to"), contract);
    }

    @GET
    @Path("messages")
    public List<MessageSummary> messages(
            @QueryParam("queue") @Nullable String queue, @QueryParam("max") @DefaultValue("100") int max) {
        try (BrokerConnection connection = adapter.engine().createConnection()) {
            return connection.queue(Problem.required(queue, "queue")).peek(max).stream()
                    .map(MessageSummary::of)
                    .toList();
        }
    }

    @GET
    @Path("audit")
    public List<AuditEntry> audit(
            @QueryParam("text") @DefaultValue("") String text, @QueryParam("max") @DefaultValue("100") int max) {
        return adapter.engine().admin().audit(text, max);
    }

    @POST
    @Path("queues/pause")
    public void pause(@Nullable Named named) {
        actions.pause(queue(named));
    }

    @POST
    @Path("queues/resume")
    public void resume(@Nullable Named named) {
        actions.resume(queue(named));
    }

    static String queue(@Nullable Named named) {
        return Problem.required(named == null ? null : named.queue, "queue");
    }
}
