package io.parley.console.api;

import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.FailureFilter;
import io.parley.FailureGroup;
import io.parley.console.broker.Actions;
import io.parley.console.broker.Adapter;
import io.parley.console.page.FilterFields;
import io.parley.console.security.Problem;
import io.parley.engine.admin.watch.FailureSummary;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Failing messages and dead letters, and what can be done with them. */
@Path("api/failures")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@RequestScoped
public class FailuresApi {
    /** The failing messages and dead letters to act on. */
    public record Ids(@Nullable List<String> ids) {}

    /** A failure, and its new body in Base64. */
    public record Correction(@Nullable String id, @Nullable String body) {}

    @Inject
    Adapter adapter;

    @Inject
    Actions actions;

    @GET
    public List<FailureSummary> oldest(
            @QueryParam("queue") @Nullable String queue, @QueryParam("max") @DefaultValue("100") int max) {
        BrokerAdmin admin = adapter.engine().admin();
        return (queue == null ? admin.failures(max) : admin.failures(queue, max))
                .stream().map(FailureSummary::of).toList();
    }

    @GET
    @Path("groups")
    public List<FailureGroup> groups(@Context UriInfo address) {
        return adapter.engine().admin().failureGroups(FilterFields.read(address.getQueryParameters()::getFirst));
    }

    @POST
    @Path("retry")
    public void retry(@Nullable Ids chosen) {
        actions.retry(ids(chosen));
    }

    @POST
    @Path("discard")
    public void discard(@Nullable Ids chosen) {
        actions.discard(ids(chosen));
    }

    @POST
    @Path("correct")
    public void correct(@Nullable Correction given) {
        Correction correction = Problem.required(given, "id");
        actions.retry(
                Problem.uuid(Problem.required(correction.id, "id")),
                decoded(Problem.required(correction.body, "body")));
    }

    @POST
    @Path("retry-all")
    public StreamingOutput retryAll(@Nullable Map<String, Object> fields) {
        FailureFilter filter = filter(fields);
        return ProgressLines.of(progress -> actions.call("retry " + filter, admin -> admin.retryAll(filter, progress)));
    }

    @POST
    @Path("discard-all")
    public StreamingOutput discardAll(@Nullable Map<String, Object> fields) {
        FailureFilter filter = filter(fields);
        return ProgressLines.of(
                progress -> actions.call("discard " + filter, admin -> admin.discardAll(filter, progress)));
    }

    private static FailureFilter filter(@Nullable Map<String, Object> fields) {
        return FilterFields.read(TextFields.of(fields, FilterFields.NAMES)::get);
    }

    private static List<UUID> ids(@Nullable Ids chosen) {
        return Problem.required(chosen == null ? null : chosen.ids, "ids").stream()
                .map(id -> Problem.uuid(String.valueOf(id)))
                .toList();
    }

    private static Body decoded(String base64) {
        try {
            return Body.bytes(Base64.getDecoder().decode(base64));
        } catch (IllegalArgumentException e) {
            throw new Problem.Raised(400, "'body' must be in Base64.");
        }
    }
}
