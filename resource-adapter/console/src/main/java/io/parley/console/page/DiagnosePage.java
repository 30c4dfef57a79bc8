package io.parley.console.page;

import io.parley.Diagnosis;
import io.parley.console.broker.Adapter;
import io.parley.engine.Engine;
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
import org.jspecify.annotations.Nullable;

/** What stands in the way of dialogs from one service to another, whether or not there are any yet. */
@Path("diagnose")
@Produces(View.HTML)
@RequestScoped
public class DiagnosePage {
    /**
     * The form, and its answer.
     *
     * @param findings null until both services are named
     */
    public record Pair(
            ListQuery query,
            List<String> services,
            List<String> contracts,
            @Nullable List<Diagnosis> findings) {}

    @Inject
    Adapter adapter;

    @GET
    public View pair(@Context UriInfo uri) {
        Engine engine = adapter.engine();
        Catalog catalog = engine.definitions().current();
        var query = new ListQuery(uri);
        String from = query.get("from");
        String to = query.get("to");
        return new View(
                "diagnose",
                new Pair(
                        query,
                        DefinitionPages.names(catalog, ObjectKind.SERVICE),
                        DefinitionPages.names(catalog, ObjectKind.CONTRACT),
                        from == null || to == null ? null : engine.diagnoser().pair(from, to, query.get("contract"))));
    }
}
