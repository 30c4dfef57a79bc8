package io.parley.console.page;

import io.parley.Story;
import io.parley.console.broker.Adapter;
import io.parley.console.text.Links;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;

/** The answer to the search box. */
@Path("search")
@Produces(View.HTML)
@RequestScoped
public class SearchPage {
    private static final long FIRST_REACH = 2000;
    private static final int FURTHER = 10;

    /**
     * What was found.
     *
     * @param story null if nothing was asked
     */
    public record Answer(String text, @Nullable Story story, long reach, long now) {
        public String further() {
            return Links.to("search", "q", text, "reach", Math.min(reach, Long.MAX_VALUE / FURTHER) * FURTHER);
        }

        public String all() {
            return Links.to("search", "q", text, "reach", Long.MAX_VALUE);
        }
    }

    @Inject
    Adapter adapter;

    @GET
    public View search(
            @QueryParam("q") @DefaultValue("") String text,
            @QueryParam("reach") @DefaultValue("" + FIRST_REACH) long reach) {
        Story story =
                text.isBlank() ? null : adapter.engine().admin().searches().search(text, reach);
        return new View("search", new Answer(text.strip(), story, reach, adapter.now()));
    }
}
