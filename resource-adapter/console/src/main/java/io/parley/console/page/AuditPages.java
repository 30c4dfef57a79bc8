package io.parley.console.page;

import io.parley.AuditEntry;
import io.parley.FoundMessage;
import io.parley.console.broker.Adapter;
import io.parley.console.security.Problem;
import io.parley.console.text.Links;
import io.parley.console.text.Preview;
import io.parley.engine.admin.browse.Page;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The audit, and the originals that it keeps of corrected messages. */
@Path("audit")
@Produces(View.HTML)
@RequestScoped
public class AuditPages {
    /** A page of the entries that hold a text. */
    public record Listing(List<AuditEntry> entries, String text, Duration retention, Pager pager) {}

    /** A message as it was before it was corrected. */
    public record Original(UUID entry, FoundMessage found, Preview body) {}

    @Inject
    Adapter adapter;

    @GET
    public View list(
            @QueryParam("text") @DefaultValue("") String text, @QueryParam(Pager.CURSOR) @Nullable String cursor) {
        Page<AuditEntry> page = adapter.engine().admin().audit(text, cursor, ListQuery.PAGE_SIZE);
        return new View(
                "audit",
                new Listing(
                        page.items(),
                        text,
                        adapter.engine().store().settings().auditRetention(),
                        Pager.of(page, "action", Links.to("audit", "text", text.isEmpty() ? null : text))));
    }

    @GET
    @Path("{entry}")
    public View original(@PathParam("entry") UUID entry, @QueryParam("as") Preview.@Nullable Form form) {
        FoundMessage found = find(entry);
        return new View(
                "original",
                new Original(entry, found, Preview.of(found.message().body(), form)));
    }

    @GET
    @Path("{entry}/body")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public Response body(@PathParam("entry") UUID entry) {
        return MessagePages.download(find(entry).message().body(), entry.toString());
    }

    private FoundMessage find(UUID entry) {
        return adapter.engine()
                .admin()
                .original(entry)
                .orElseThrow(() -> new Problem.Raised(
                        404, "This original is no longer here; it has been erased, or has outlived the audit."));
    }
}
