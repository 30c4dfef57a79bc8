package io.parley.console.page;

import io.parley.Body;
import io.parley.console.broker.Adapter;
import io.parley.console.broker.Monitor;
import io.parley.console.security.Problem;
import io.parley.console.text.Formats;
import io.parley.console.text.Preview;
import io.parley.engine.Engine;
import io.parley.engine.admin.browse.BrowsedMessage;
import io.parley.engine.admin.browse.FilteredPage;
import io.parley.engine.admin.browse.MessageArea;
import io.parley.engine.admin.browse.MessageLocation;
import io.parley.engine.admin.browse.QueueFilter;
import io.parley.engine.model.definition.ObjectKind;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lists of messages, and single ones. */
@Path("/")
@Produces(View.HTML)
@RequestScoped
public class MessagePages {
    private static final int REACH = 10_000;

    /**
     * A page of a queue's messages.
     *
     * @param types the names to choose from
     */
    public record Listing(
            List<BrowsedMessage> messages,
            ListQuery query,
            boolean filtered,
            ListQuery.Footer footer,
            List<String> types,
            long now) {}

    /**
     * One message.
     *
     * @param queue the queue of the side that it lies with, if that is still there
     */
    public record Detail(BrowsedMessage message, @Nullable String queue, Preview body, long now) {}

    @Inject
    Adapter adapter;

    @Inject
    Monitor monitor;

    @GET
    @Path("queue/messages")
    public View queue(@Context UriInfo uri) {
        Engine engine = adapter.engine();
        var query = new ListQuery(uri);
        String name = Problem.required(query.get("name"), "name");
        String state = query.get("state");
        var filter = new QueueFilter(
                query.get("type"), state == null ? null : ListQuery.constant(QueueFilter.State.class, state));
        boolean filtered = !filter.equals(QueueFilter.ALL);
        FilteredPage<BrowsedMessage> messages = engine.browser().queue(name, filter, query.paging(REACH));
        ListQuery.Footer footer = query.footer(messages, "message", "message", "queue");
        return new View(
                "queueMessages",
                new Listing(
                        messages.page().items(),
                        query,
                        filtered,
                        filtered || messages.complete() ? footer : footer.saying(ofDepth(name, messages.examined())),
                        DefinitionPages.names(engine.definitions().current(), ObjectKind.MESSAGE_TYPE),
                        adapter.now()));
    }

    @GET
    @Path("messages/{area}/{id}/{number}")
    public View message(
            @PathParam("area") MessageArea area,
            @PathParam("id") UUID id,
            @PathParam("number") long number,
            @QueryParam("as") Preview.@Nullable Form form) {
        BrowsedMessage message = find(new MessageLocation(area, id, number));
        String queue = adapter.engine().browser().queueOf(id).orElse(null);
        return new View("message", new Detail(message, queue, Preview.of(message.body(), form), adapter.now()));
    }

    @GET
    @Path("messages/{area}/{id}/{number}/body")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public Response body(
            @PathParam("area") MessageArea area, @PathParam("id") UUID id, @PathParam("number") long number) {
        return download(find(new MessageLocation(area, id, number)).body(), id + "-" + number);
    }

    /** Never under the sender's content type, which could make a page of it. */
    static Response download(Body body, String name) {
        return Response.ok(body.asStream(), MediaType.APPLICATION_OCTET_STREAM)
                .header("Content-Disposition", "attachment; filename=\"" + name + ".bin\"")
                .header("Content-Length", body.length())
                .build();
    }

    /** A deep queue is counted in the background. */
    private String ofDepth(String queue, long examined) {
        return monitor.overview().stream()
                .flatMap(all -> all.queues().stream())
                .filter(figures -> figures.name().equalsIgnoreCase(queue) && figures.depth() >= examined)
                .map(figures ->
                        "The first " + Formats.count(examined) + " of " + Formats.count(figures.depth(), "message"))
                .findFirst()
                .orElse("The first " + Formats.count(examined, "message"));
    }

    private BrowsedMessage find(MessageLocation location) {
        return adapter.engine()
                .browser()
                .message(location)
                .orElseThrow(() ->
                        new Problem.Raised(404, "This message is no longer here; it may have been received since."));
    }
}
