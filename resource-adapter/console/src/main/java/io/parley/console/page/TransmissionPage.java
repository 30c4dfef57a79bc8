package io.parley.console.page;

import io.parley.console.broker.Adapter;
import io.parley.engine.admin.browse.Transmissions;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The messages that have not reached their queue, by destination and cause. */
@Path("transmission")
@Produces(View.HTML)
@RequestScoped
public class TransmissionPage {
    private static final int REACH = 2000;

    /** The groups, and a page of the messages. */
    public record Listing(
            Transmissions queue,
            PagedList<Transmissions.Group> groups,
            ListQuery query,
            ListQuery.Footer footer,
            long now) {
        /** The names to choose from. */
        public List<String> names(Function<Transmissions.Heading, String> part) {
            return queue.groups().stream()
                    .map(group -> part.apply(group.heading()))
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    @Inject
    Adapter adapter;

    @GET
    public View list(@Context UriInfo uri) {
        var query = new ListQuery(uri);
        Transmissions queue = adapter.engine()
                .browser()
                .transmission(filter(query.get("from"), query.get("to"), query.get("cause")), query.paging(REACH));
        return new View(
                "transmission",
                new Listing(
                        queue,
                        PagedList.ofGroups(queue.groups(), query, "transmission"),
                        query,
                        query.footer(queue.messages(), "message", "dialog", "transmission"),
                        adapter.now()));
    }

    /** The words for a cause. None is recorded for messages that are only waiting for their turn. */
    public static String cause(Transmissions.Heading heading) {
        return heading.cause().isEmpty() ? "On their way." : heading.cause();
    }

    private static Predicate<Transmissions.Heading> filter(
            @Nullable String from, @Nullable String to, @Nullable String cause) {
        return heading -> (from == null || from.equals(heading.from()))
                && (to == null || to.equals(heading.to()))
                && (cause == null || cause.equals(cause(heading)));
    }
}
