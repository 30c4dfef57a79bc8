package io.parley.console.page;

import io.parley.console.broker.Adapter;
import io.parley.console.broker.TimingActions;
import io.parley.console.security.Problem;
import io.parley.engine.admin.watch.ScheduleFigures;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The schedules, and their buttons. */
@Path("schedules")
@Produces(View.HTML)
@RequestScoped
public class SchedulePages {
    public record Listing(NamedList<ScheduleFigures> schedules, long now) {}

    @Inject
    Adapter adapter;

    @Inject
    TimingActions actions;

    @GET
    public View list(@Context UriInfo uri) {
        List<ScheduleFigures> all = adapter.engine().monitor().schedules();
        return new View(
                "schedules",
                new Listing(NamedList.of(all, ScheduleFigures::name, "schedule", "schedules", uri), adapter.now()));
    }

    @POST
    @Path("pause")
    public Response pause(@FormParam("name") @Nullable String name) {
        actions.pause(Problem.required(name, "name"));
        return ActionResult.saying("Paused " + name + ".");
    }

    @POST
    @Path("resume")
    public Response resume(@FormParam("name") @Nullable String name) {
        actions.resume(Problem.required(name, "name"));
        return ActionResult.saying("Resumed " + name + ".");
    }

    @POST
    @Path("fire")
    public Response fire(@FormParam("name") @Nullable String name) {
        actions.fire(Problem.required(name, "name"));
        return ActionResult.saying("Sent the message of " + name + ".");
    }
}
