package io.parley.console.page;

import io.parley.console.broker.Adapter;
import io.parley.console.security.Problem;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;

/** What stands in the way of dialogs from one service to another, whether or not there are any yet. */
@Path("diagnose")
@Produces(View.HTML)
@RequestScoped
public class DiagnosePage {
    /** The form. Its findings come later, since they may count what a queue holds. */
    public record Pair(ListQuery query, List<String> services, List<String> contracts) {}

    @Inject
    Adapter adapter;

    @GET
    public View pair(@Context UriInfo uri) {
        Catalog catalog = adapter.engine().definitions().current();
        return new View(
                "diagnose",
                new Pair(
                        new ListQuery(uri),
                        DefinitionPages.names(catalog, ObjectKind.SERVICE),
                        DefinitionPages.names(catalog, ObjectKind.CONTRACT)));
    }

    @GET
    @Path("findings")
    public View findings(@Context UriInfo uri) {
        var query = new ListQuery(uri);
        String from = Problem.required(query.get("from"), "from");
        String to = Problem.required(query.get("to"), "to");
        return new View("pairFindings", adapter.engine().diagnoser().pair(from, to, query.get("contract")));
    }
}
