package io.parley.console.api;

import io.parley.MessageSelector;
import io.parley.console.broker.Actions;
import io.parley.console.broker.Adapter;
import io.parley.console.security.Problem;
import io.parley.engine.admin.watch.FoundSummary;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finding, purging and erasing messages. A selector comes in the body, so that its value is in no log of addresses. */
@Path("api")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@RequestScoped
public class RemovalsApi {
    /** A {@link MessageSelector}, as it may come. */
    public record Selector(
            @Nullable String kind,
            @Nullable String header,
            @Nullable String value) {}

    @Inject
    Adapter adapter;

    @Inject
    Actions actions;

    @POST
    @Path("messages/find")
    public List<FoundSummary> find(@QueryParam("max") @DefaultValue("100") int max, @Nullable Selector selector) {
        return adapter.engine().admin().find(selector(selector), max).stream()
                .map(FoundSummary::of)
                .toList();
    }

    @POST
    @Path("messages/erase")
    public StreamingOutput erase(@QueryParam("dryRun") @DefaultValue("false") String dryRun, @Nullable Selector given) {
        MessageSelector selector = selector(given);
        boolean onlyCount = flag(dryRun);
        return ProgressLines.of(
                progress -> actions.call("erase " + selector, admin -> admin.erase(selector, onlyCount, progress)));
    }

    @POST
    @Path("queues/purge")
    public StreamingOutput purge(
            @QueryParam("dryRun") @DefaultValue("false") String dryRun, OperationsApi.@Nullable Named named) {
        String queue = OperationsApi.queue(named);
        boolean onlyCount = flag(dryRun);
        return ProgressLines.of(
                progress -> actions.call("purge queue " + queue, admin -> admin.purge(queue, onlyCount, progress)));
    }

    /** Strictly, since a slip would delete what was only to be counted. */
    static boolean flag(String dryRun) {
        if (!dryRun.matches("true|false")) {
            throw new Problem.Raised(400, "'dryRun' must be true or false.");
        }
        return Boolean.parseBoolean(dryRun);
    }

    private static MessageSelector selector(@Nullable Selector given) {
        Selector selector = Problem.required(given, "kind");
        MessageSelector.Kind kind = Stream.of(MessageSelector.Kind.values())
                .filter(known -> known.name().equals(selector.kind))
                .findFirst()
                .orElseThrow(() -> new Problem.Raised(
                        400, "'kind' must be one of " + List.of(MessageSelector.Kind.values()) + "."));
        return new MessageSelector(
                kind,
                kind == MessageSelector.Kind.HEADER ? Problem.required(selector.header, "header") : "",
                Problem.required(selector.value, "value"));
    }
}
