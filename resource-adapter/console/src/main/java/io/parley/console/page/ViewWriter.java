package io.parley.console.page;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.parley.console.broker.Freshness;
import io.parley.console.security.Operator;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyWriter;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Renders a view. The templates were compiled by the build, and escape all that they print. */
@Provider
@Produces(MediaType.WILDCARD)
public class ViewWriter implements MessageBodyWriter<View> {
    private static final TemplateEngine TEMPLATES =
            TemplateEngine.createPrecompiled(null, ContentType.Html, ViewWriter.class.getClassLoader());

    @Inject
    HttpServletRequest request;

    @Inject
    Freshness freshness;

    @Override
    public boolean isWriteable(Class<?> type, Type generic, Annotation[] annotations, MediaType mediaType) {
        return type == View.class;
    }

    @Override
    public void writeTo(
            View view,
            Class<?> type,
            Type generic,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, Object> headers,
            OutputStream out)
            throws IOException {
        var frame = new Frame(request.getContextPath() + "/", Operator.of(request), freshness.age());
        String html = render(view.template(), Map.of("frame", frame, "model", view.model()));
        out.write(html.getBytes(StandardCharsets.UTF_8));
    }

    /** A part of a page, for an answer that comes piece by piece. */
    static String part(String template, Object model) {
        return render("part/" + template, Map.of("model", model));
    }

    private static String render(String template, Map<String, Object> parameters) {
        var html = new StringOutput();
        TEMPLATES.render(template + ".jte", parameters, html);
        return html.toString();
    }
}
