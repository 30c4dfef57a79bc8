package io.parley.console.page;

import io.parley.console.broker.Monitor;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

/** The topics, and how far behind their subscribers are. */
@Path("topics")
@Produces(View.HTML)
@RequestScoped
public class TopicsPage {
    @Inject
    Monitor monitor;

    @GET
    public View list() {
        return new View("topics", monitor.topics());
    }
}
