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
import java.util.Objects;
import java.util.UUID;

/** The style sheets, scripts and icon. */
@Path("assets")
@RequestScoped
public class Assets {
    @Inject
    ServletContext context;

    @GET
    @Path("{name: [a-z-]+\\.[a-z]+}")
    public Response file(@PathParam("name") String name, @Context Request request) throws IOException {
        return answer(name, read("/assets/" + name), request);
    }

    /** Dagre imports lodash by a bare name, which a browser would resolve only through an inline import map. */
    @GET
    @Path("webjars/{name: (?:\\w[\\w.-]*/)+\\w[\\w.-]*\\.js}")
    public Response library(@PathParam("name") String name, @Context Request request) throws IOException {
        String lodash = "'" + context.getContextPath() + "/assets/lodash-es.js'";
        return answer(name, read("/webjars/" + name).replace("'lodash-es'", lodash), request);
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
