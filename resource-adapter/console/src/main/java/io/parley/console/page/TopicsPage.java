package io.parley.console.page;

import io.parley.console.broker.Monitor;
import io.parley.engine.admin.watch.TopicFigures;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;

/** The topics, and how far behind their subscribers are. */
@Path("topics")
@Produces(View.HTML)
@RequestScoped
public class TopicsPage {
    @Inject
    Monitor monitor;

    @GET
    public View list(@Context UriInfo uri) {
        return new View(
                "topics", monitor.topics().map(all -> NamedList.of(all, TopicFigures::name, "topic", "topics", uri)));
    }
}
