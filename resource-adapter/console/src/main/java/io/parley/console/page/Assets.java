package io.parley.console.page;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.ServletContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.EntityTag;
import jakarta.ws.rs.core.Request;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** The style sheets, scripts and icon. */
@Path("assets")
@RequestScoped
public class Assets {
    private static final Map<String, String> FILES = Map.of(
            "page.css", "/assets/page.css",
            "pictures.css", "/assets/pictures.css",
            "console.js", "/assets/console.js",
            "batches.js", "/assets/batches.js",
            "patch.js", "/assets/patch.js",
            "live.js", "/assets/live.js",
            "parley.svg", "/assets/parley.svg",
            "htmx.js", "/webjars/htmx.org/2.0.8/dist/htmx.min.js");

    @Inject
    ServletContext context;

    @GET
    @Path("{name}")
    public Response file(@PathParam("name") String name, @Context Request request) throws IOException {
        String path = FILES.get(name);
        if (path == null) {
            throw new NotFoundException();
        }
        try (InputStream in = context.getResourceAsStream(path)) {
            byte[] content = in.readAllBytes();
            var tag = new EntityTag(UUID.nameUUIDFromBytes(content).toString());
            return Objects.requireNonNullElseGet(
                            request.evaluatePreconditions(tag), () -> Response.ok(content, context.getMimeType(name)))
                    .tag(tag)
                    .build();
        }
    }
}
