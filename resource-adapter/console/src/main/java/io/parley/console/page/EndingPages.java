package io.parley.console.page;

import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.EndedDialogs;
import io.parley.console.broker.Actions;
import io.parley.console.broker.Adapter;
import io.parley.console.security.Problem;
import io.parley.console.text.Formats;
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

/** Ends dialogs, after a page that says what that will do. */
@Path("dialogs/end")
@Produces(View.HTML)
@RequestScoped
public class EndingPages {
    private static final int NAMED = 10;

    /**
     * The question.
     *
     * @param first some of the sides that match
     * @param address where the answer goes
     * @param back the list that it was asked from
     */
    public record Question(EndedDialogs effect, List<DialogSide> first, String address, String back, long now) {}

    @Inject
    Adapter adapter;

    @Inject
    Actions actions;

    /** The page fetches its question, since that looks at every side. */
    @GET
    public View page(@Context UriInfo uri) {
        return new View("ending", new ListQuery(uri).address("dialogs/end/question"));
    }

    @GET
    @Path("question")
    public View ask(@Context UriInfo uri) {
        var query = new ListQuery(uri);
        DialogSelector selector = DialogQuery.selector(query, ListQuery.ALL);
        return new View(
                "endingQuestion",
                new Question(
                        actions.endDialogs(selector, true),
                        adapter.engine().admin().dialogs(selector, NAMED),
                        query.address("dialogs/end"),
                        selector.ids().isEmpty() ? query.address("dialogs") : "dialogs",
                        adapter.now()));
    }

    /** The form gives the figures that the question showed. */
    @POST
    public Response end(
            @Context UriInfo uri,
            @FormParam("ended") long ended,
            @FormParam("withError") long withError,
            @FormParam("withMessages") long withMessages) {
        DialogSelector selector = DialogQuery.selector(new ListQuery(uri), ListQuery.ALL);
        EndedDialogs now = actions.endDialogs(selector, true);
        if (now.ended() > ended || now.withError() > withError || now.withMessages() > withMessages) {
            throw new Problem.Raised(
                    409, "This would now do more than the page says, so nothing was ended. Load it again.");
        }
        return ActionResult.saying(
                "Ended " + Formats.count(actions.endDialogs(selector, false).ended(), "side") + ".");
    }
}
