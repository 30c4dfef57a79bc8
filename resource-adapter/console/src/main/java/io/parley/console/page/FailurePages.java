package io.parley.console.page;

import io.parley.FailedMessage;
import io.parley.FailureFilter;
import io.parley.FailureGroup;
import io.parley.console.broker.Actions;
import io.parley.console.broker.Adapter;
import io.parley.console.security.Problem;
import io.parley.console.text.EditableBody;
import io.parley.console.text.Formats;
import io.parley.console.text.Preview;
import io.parley.engine.Engine;
import io.parley.engine.admin.browse.Page;
import io.parley.engine.admin.failures.FailureGroups;
import io.parley.engine.admin.failures.Remedy;
import io.parley.engine.model.definition.ObjectKind;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Failing messages and dead letters. */
@Path("failures")
@Produces(View.HTML)
@RequestScoped
public class FailurePages {
    /** What a filter means, by cause. */
    public record Causes(FailureFilter filter, List<FailureGroup> groups, PagedList<FailureGroup> shown, long total) {
        static Causes of(FailureFilter filter, FailureGroups counted, ListQuery query, String path) {
            return new Causes(
                    filter, counted.groups(), PagedList.ofGroups(counted.groups(), query, path), counted.total());
        }

        /** The filter of one group, within this one. */
        public FailureFilter narrowedTo(FailureGroup group) {
            return filter.inQueue(group.queue()).withCause(group.cause());
        }

        /** The filter that means just those which were counted, and none that fail later. */
        public FailureFilter counted() {
            return filter.failedUntil(groups.stream()
                    .map(FailureGroup::last)
                    .max(Comparator.naturalOrder())
                    .orElse(Instant.EPOCH));
        }
    }

    /**
     * A page of the list.
     *
     * @param leftOut how many failures the filter hides
     */
    public record Listing(
            Causes causes, long leftOut, List<String> queues, List<FailedMessage> failures, Pager pager) {}

    /** The question before a whole filter is retried or discarded. */
    public record Question(Remedy remedy, Causes causes) {}

    /** One failure. */
    public record Detail(FailedMessage failure, Preview body, Optional<EditableBody> editable) {}

    @Inject
    Adapter adapter;

    @Inject
    Actions actions;

    @GET
    public View list(@Context UriInfo address, @QueryParam(Pager.CURSOR) @Nullable String cursor) {
        Engine engine = adapter.engine();
        var query = new ListQuery(address);
        FailureFilter filter = filter(address);
        FailureGroups counted = engine.admin().countFailures(filter);
        Page<FailedMessage> page = counted.page(cursor, ListQuery.PAGE_SIZE);
        List<String> queues = Stream.concat(
                        DefinitionPages.names(engine.definitions().current(), ObjectKind.QUEUE).stream(),
                        Stream.ofNullable(filter.queue()))
                .distinct()
                .toList();
        return new View(
                "failures",
                new Listing(
                        Causes.of(filter, counted, query, "failures"),
                        counted.leftOut(),
                        queues,
                        page.items(),
                        Pager.of(page, "failure", query.address("failures"))));
    }

    @GET
    @Path("all/{remedy}")
    public View question(@PathParam("remedy") Remedy remedy, @Context UriInfo address) {
        FailureFilter filter = filter(address);
        return new View(
                "failuresQuestion",
                new Question(
                        remedy,
                        Causes.of(
                                filter,
                                adapter.engine().admin().countFailures(filter),
                                new ListQuery(address),
                                "failures/all/" + remedy)));
    }

    @GET
    @Path("{id}")
    public View one(@PathParam("id") UUID id, @QueryParam("as") Preview.@Nullable Form form) {
        FailedMessage failure = find(id);
        var body = failure.message().body();
        return new View("failure", new Detail(failure, Preview.of(body, form), EditableBody.of(body)));
    }

    @GET
    @Path("{id}/body")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public Response body(@PathParam("id") UUID id) {
        return MessagePages.download(find(id).message().body(), id.toString());
    }

    @POST
    @Path("{id}/correct")
    public Response correct(@PathParam("id") UUID id, @FormParam("text") @Nullable String text) {
        EditableBody body = EditableBody.of(find(id).message().body())
                .orElseThrow(() -> new Problem.Raised(400, "This body cannot be edited as text."));
        actions.retry(id, body.changedTo(Problem.required(text, "text")));
        return ActionResult.saying("Retried 1 message with the corrected body. The audit keeps the original.");
    }

    @POST
    @Path("retry")
    public Response retry(@FormParam("id") List<String> ids) {
        return remaining(ids, actions::retry, "Retried ");
    }

    @POST
    @Path("discard")
    public Response discard(@FormParam("id") List<String> ids) {
        return remaining(ids, actions::discard, "Discarded ");
    }

    /** Acts on those that are still there, since the page may be old. */
    private Response remaining(List<String> ticked, Consumer<List<UUID>> action, String verb) {
        List<UUID> ids = ticked.stream().map(Problem::uuid).distinct().toList();
        List<UUID> left = ids.stream()
                .filter(id -> adapter.engine().admin().failure(id).isPresent())
                .toList();
        action.accept(left.isEmpty() ? ids : left);
        int gone = ids.size() - left.size();
        return ActionResult.saying(verb + Formats.count(left.size(), "message") + "."
                + (gone == 0 ? "" : " " + Formats.count(gone) + " more had gone meanwhile."));
    }

    private static FailureFilter filter(UriInfo address) {
        return FilterFields.read(new ListQuery(address)::get);
    }

    private FailedMessage find(UUID id) {
        return adapter.engine()
                .admin()
                .failure(id)
                .orElseThrow(() -> new Problem.Raised(
                        404, "This failure is no longer here; its message has been handled, retried or discarded."));
    }
}
