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
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finding, purging and erasing messages. A selector comes in the body, so that its value is in no log of addresses. */
@Path("api")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@RequestScoped
public class RemovalsApi {
    private static final String DRY_RUN = "dryRun";

    @Inject
    Adapter adapter;

    @Inject
    Actions actions;

    @POST
    @Path("messages/find")
    public List<FoundSummary> find(
            @QueryParam("max") @DefaultValue("100") int max, @Nullable Map<String, Object> selector) {
        return adapter.engine().admin().find(selector(selector), max).stream()
                .map(FoundSummary::of)
                .toList();
    }

    @POST
    @Path("messages/erase")
    public StreamingOutput erase(@Context UriInfo address, @Nullable Map<String, Object> given) {
        MessageSelector selector = selector(given);
        boolean onlyCount = isDryRun(address);
        return ProgressLines.of(
                progress -> actions.call("erase " + selector, admin -> admin.erase(selector, onlyCount, progress)));
    }

    @POST
    @Path("queues/purge")
    public StreamingOutput purge(@Context UriInfo address, @Nullable Map<String, Object> given) {
        String queue = Problem.required(TextFields.of(given, List.of("queue")).get("queue"), "queue");
        boolean onlyCount = isDryRun(address);
        return ProgressLines.of(
                progress -> actions.call("purge queue " + queue, admin -> admin.purge(queue, onlyCount, progress)));
    }

    /** Strictly, since a slip would delete what was only to be counted, or more than was meant. */
    static boolean isDryRun(UriInfo address, String... filters) {
        address.getQueryParameters().forEach((name, values) -> {
            if (!name.equals(DRY_RUN) && !List.of(filters).contains(name)) {
                throw new Problem.Raised(400, "The address has '" + name + "', which this request does not take.");
            }
            if (values.stream().anyMatch(value -> value.matches("[,\\s]*"))) {
                throw new Problem.Raised(400, "'" + name + "' is empty; give it a value, or leave it out.");
            }
        });
        String given = String.join(",", address.getQueryParameters().getOrDefault(DRY_RUN, List.of("false")));
        if (!given.matches("true|false")) {
            throw new Problem.Raised(400, "'dryRun' must be true or false.");
        }
        return Boolean.parseBoolean(given);
    }

    private static MessageSelector selector(@Nullable Map<String, Object> given) {
        Map<String, String> fields = TextFields.of(given, List.of("kind", "header", "value"));
        MessageSelector.Kind kind = Stream.of(MessageSelector.Kind.values())
                .filter(known -> known.name().equals(fields.get("kind")))
                .findFirst()
                .orElseThrow(() -> new Problem.Raised(
                        400, "'kind' must be one of " + List.of(MessageSelector.Kind.values()) + "."));
        return new MessageSelector(
                kind,
                kind == MessageSelector.Kind.HEADER ? Problem.required(fields.get("header"), "header") : "",
                Problem.required(fields.get("value"), "value"));
    }
}
