package io.parley.console.page;

import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.console.broker.Adapter;
import io.parley.console.draw.Sequence;
import io.parley.console.security.Problem;
import io.parley.engine.Engine;
import io.parley.engine.admin.browse.DialogHistory;
import io.parley.engine.admin.browse.FilteredPage;
import io.parley.engine.model.IdRange;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The list of dialogs, and the diagram of one. */
@Path("/")
@Produces(View.HTML)
@RequestScoped
public class DialogPages {
    private static final int REACH = 20_000;

    /**
     * A page of sides.
     *
     * @param services the names to choose from
     */
    public record Listing(
            List<DialogSide> sides,
            ListQuery query,
            boolean filtered,
            ListQuery.Footer footer,
            List<String> services,
            long now) {}

    /** One dialog. */
    public record Detail(DialogHistory history, Sequence diagram, Catalog catalog, long now) {}

    @Inject
    Adapter adapter;

    @GET
    @Path("dialogs")
    public View list(@Context UriInfo uri) {
        Engine engine = adapter.engine();
        var query = new ListQuery(uri);
        DialogSelector selector = DialogQuery.selector(query, Pager.CURSOR, ListQuery.ALL);
        FilteredPage<DialogSide> sides = engine.browser().sides(selector, query.paging(REACH));
        return new View(
                "dialogs",
                new Listing(
                        sides.page().items(),
                        query,
                        !selector.equals(DialogSelector.ALL),
                        query.footer(sides, "side", "side", "dialogs"),
                        DefinitionPages.names(engine.definitions().current(), ObjectKind.SERVICE),
                        adapter.now()));
    }

    @GET
    @Path("dialog")
    public View one(@QueryParam("id") @Nullable String text) {
        UUID id = conversation(Problem.required(text, "id").strip());
        DialogHistory history = adapter.engine().browser().history(id).orElseThrow(() -> unknown(id));
        long now = adapter.now();
        return new View(
                "dialog",
                new Detail(
                        history,
                        Sequence.of(history, now),
                        adapter.engine().definitions().current(),
                        now));
    }

    @GET
    @Path("dialog/findings")
    public View findings(@QueryParam("id") @Nullable String text) {
        return new View(
                "dialogFindings", adapter.engine().diagnoser().dialog(Problem.uuid(Problem.required(text, "id"))));
    }

    /** From a conversation id or a handle, or the start of one. */
    private UUID conversation(String text) {
        IdRange ids = IdRange.parse(text)
                .orElseThrow(() ->
                        new Problem.Raised(400, "'" + text + "' is not an id, nor its first four or more digits."));
        List<UUID> found = adapter.engine().admin().searches().conversations(ids);
        if (found.size() > 1) {
            throw new Problem.Raised(
                    400, "Several dialogs have an id that begins with " + text + "; give more digits.");
        }
        return found.stream().findFirst().orElseThrow(() -> unknown(text));
    }

    private static Problem.Raised unknown(Object id) {
        return new Problem.Raised(
                404,
                "No dialog has the conversation id or handle " + id
                        + ". Once both sides have ended, nothing is kept of one.");
    }
}
