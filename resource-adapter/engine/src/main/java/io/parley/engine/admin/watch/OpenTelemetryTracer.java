package io.parley.engine.admin.watch;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.parley.engine.model.TraceContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a sender's context from its current span, and makes a message's context current for its handler. */
final class OpenTelemetryTracer implements TraceContext.Tracer, TextMapGetter<Map<String, String>> {
    static void install(TraceContext context) {
        // A host may have the context without the rest of the API, which this finds out.
        Objects.requireNonNull(Span.current());
        context.use(new OpenTelemetryTracer());
    }

    @Override
    public Map<String, String> current() {
        if (!Span.current().getSpanContext().isValid()) {
            return Map.of();
        }
        Map<String, String> headers = new LinkedHashMap<>();
        W3CTraceContextPropagator.getInstance()
                .inject(Context.current(), headers, (any, name, value) -> headers.put(name, value));
        return headers;
    }

    @Override
    @SuppressWarnings("MustBeClosedChecker") // by the scope that is returned
    public TraceContext.Scope enter(Map<String, String> context) {
        var scope = W3CTraceContextPropagator.getInstance()
                .extract(Context.root(), context, this)
                .makeCurrent();
        return scope::close;
    }

    @Override
    public Iterable<String> keys(Map<String, String> headers) {
        return headers.keySet();
    }

    @Override
    public @Nullable String get(@Nullable Map<String, String> headers, String name) {
        return headers == null ? null : headers.get(name);
    }
}
