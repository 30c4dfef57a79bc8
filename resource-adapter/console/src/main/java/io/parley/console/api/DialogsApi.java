package io.parley.console.api;

import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.EndedDialogs;
import io.parley.Story;
import io.parley.console.broker.Actions;
import io.parley.console.broker.Adapter;
import io.parley.console.page.DialogQuery;
import io.parley.console.page.ListQuery;
import io.parley.console.security.Problem;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Searching, listing and ending dialogs. */
@Path("api")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@RequestScoped
public class DialogsApi {
    @Inject
    Adapter adapter;

    @Inject
    Actions actions;

    @GET
    @Path("search")
    public Story search(
            @QueryParam("q") @Nullable String text,
            @QueryParam("reach") @DefaultValue("" + Long.MAX_VALUE) long reach) {
        return adapter.engine().admin().search(Problem.required(text, "q"), reach);
    }

    @GET
    @Path("dialogs")
    public List<DialogSide> list(@Context UriInfo uri, @QueryParam("max") @DefaultValue("100") int max) {
        return adapter.engine().admin().dialogs(DialogQuery.selector(new ListQuery(uri), "max"), max);
    }

    @POST
    @Path("dialogs/end")
    public EndedDialogs end(@Context UriInfo uri, @Nullable Map<String, Object> body) {
        if (body != null && !body.isEmpty()) {
            throw new Problem.Raised(400, "Give the filters and dryRun in the address, and {} as the body.");
        }
        DialogSelector selector = DialogQuery.selector(new ListQuery(uri), "dryRun");
        return actions.endDialogs(selector, RemovalsApi.isDryRun(uri, DialogQuery.NAMES.toArray(String[]::new)));
    }
}
