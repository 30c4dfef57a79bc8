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
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** The style sheets, scripts and icon. */
@Path("assets")
@RequestScoped
public class Assets {
    private static final Map<String, String> LIBRARIES = Map.of(
            "htmx.js", "/webjars/htmx.org/2.0.8/dist/htmx.min.js",
            "lodash.js", "/webjars/lodash/4.18.1/lodash.min.js");
    private static final String DAGRE = "/webjars/dagre-d3-es/7.0.14/src/";

    @Inject
    ServletContext context;

    @GET
    @Path("{name: [a-z-]+\\.[a-z]+}")
    public Response file(@PathParam("name") String name, @Context Request request) throws IOException {
        return answer(name, read(LIBRARIES.getOrDefault(name, "/assets/" + name)), request);
    }

    /** A browser would find a module by its bare name only through an import map, which is an inline script. */
    @GET
    @Path("dagre/{name: [a-z][a-z/-]*\\.js}")
    public Response dagreModule(@PathParam("name") String name, @Context Request request) throws IOException {
        String lodash = "'" + context.getContextPath() + "/assets/lodash-es.js'";
        return answer(name, read(DAGRE + name).replace("'lodash-es'", lodash), request);
    }

    private String read(String path) throws IOException {
        try (InputStream in = context.getResourceAsStream(path)) {
            if (in == null) {
                throw new NotFoundException();
            }
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private Response answer(String name, String text, Request request) {
        byte[] content = text.getBytes(StandardCharsets.UTF_8);
        var tag = new EntityTag(UUID.nameUUIDFromBytes(content).toString());
        return Objects.requireNonNullElseGet(
                        request.evaluatePreconditions(tag), () -> Response.ok(content, context.getMimeType(name)))
                .tag(tag)
                .build();
    }
}
