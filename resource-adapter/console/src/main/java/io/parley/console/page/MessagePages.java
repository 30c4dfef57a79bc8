package io.parley.console.page;

import io.parley.Body;
import io.parley.console.broker.Adapter;
import io.parley.console.security.Problem;
import io.parley.console.text.Links;
import io.parley.console.text.Preview;
import io.parley.engine.admin.browse.BrowsedMessage;
import io.parley.engine.admin.browse.MessageArea;
import io.parley.engine.admin.browse.MessageLocation;
import io.parley.engine.admin.browse.Page;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lists of messages, and single ones. */
@Path("/")
@Produces(View.HTML)
@RequestScoped
public class MessagePages {
    static final int PAGE_SIZE = 50;

    /**
     * A page of messages.
     *
     * @param first the address of the first page, unless this is it
     * @param next the address of the next, if there is one
     */
    public record Listing(
            List<BrowsedMessage> messages,
            @Nullable String first,
            @Nullable String next,
            long now) {
        static Listing of(
                Page<BrowsedMessage> page, @Nullable String cursor, String path, @Nullable String queue, long now) {
            return new Listing(
                    page.items(),
                    cursor == null ? null : Links.to(path, "name", queue),
                    page.next() == null ? null : Links.to(path, "name", queue, "after", page.next()),
                    now);
        }
    }

    /**
     * One message.
     *
     * @param queue the queue of the side that it lies with, if that is still there
     */
    public record Detail(BrowsedMessage message, @Nullable String queue, Preview body, long now) {}

    @Inject
    Adapter adapter;

    @GET
    @Path("queue/messages")
    public View queue(@QueryParam("name") @Nullable String name, @QueryParam("after") @Nullable String cursor) {
        Page<BrowsedMessage> page = adapter.engine().browser().queue(Problem.required(name, "name"), cursor, PAGE_SIZE);
        return new View("queueMessages", Listing.of(page, cursor, "queue", name, adapter.now()));
    }

    @GET
    @Path("transmission")
    public View transmission(@QueryParam("after") @Nullable String cursor) {
        Page<BrowsedMessage> page = adapter.engine().browser().transmission(cursor, PAGE_SIZE);
        return new View("transmission", Listing.of(page, cursor, "transmission", null, adapter.now()));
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

    private BrowsedMessage find(MessageLocation location) {
        return adapter.engine()
                .browser()
                .message(location)
                .orElseThrow(() ->
                        new Problem.Raised(404, "This message is no longer here; it may have been received since."));
    }
}
