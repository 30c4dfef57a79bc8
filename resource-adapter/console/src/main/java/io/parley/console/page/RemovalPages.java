package io.parley.console.page;

import io.parley.MessageSelector;
import io.parley.console.security.Problem;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Purging and erasing. The pages call the API, first for a dry run, and so can show progress. */
@Path("/")
@Produces(View.HTML)
@RequestScoped
public class RemovalPages {
    @GET
    @Path("purge")
    public View purge(@QueryParam("queue") @Nullable String queue) {
        return new View("purge", Problem.required(queue, "queue"));
    }

    @GET
    @Path("erase")
    public View erase() {
        return new View("erase", List.of(MessageSelector.Kind.values()));
    }
}
