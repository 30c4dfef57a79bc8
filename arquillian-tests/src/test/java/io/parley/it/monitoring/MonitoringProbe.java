package io.parley.it.monitoring;

import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.parley.BrokerConnectionFactory;
import io.parley.Dialog;
import io.parley.ReceivedMessage;
import io.parley.it.app.TextDialogs;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.ObjectName;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;

/** Tells a test outside the server what each means of monitoring shows inside it. */
@Dependent
@WebServlet("/sights/*")
public class MonitoringProbe extends HttpServlet {
    static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final long serialVersionUID = 1L;

    @Inject
    transient BrokerConnectionFactory factory;

    @Inject
    transient MeterRegistry registry;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try {
            response.getWriter().print(sight(request.getPathInfo(), new TextDialogs(factory)));
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }

    private Object sight(String what, TextDialogs dialogs) throws Exception {
        return switch (what) {
            case "/trace" -> trace(dialogs);
            case "/jfr" -> isRecorded(dialogs);
            case "/send" -> dialogs.send("Tracer", "Unread", "waits").handle();
            case "/hang" -> dialogs.send("Tracer", "Hanging", "for long").handle();
            case "/release" -> {
                Hanging.GATE.countDown();
                yield "released";
            }
            case "/jmx" ->
                ManagementFactory.getPlatformMBeanServer()
                        .getAttribute(
                                new ObjectName("io.parley:type=Queue,broker=\"java:/jdbc/parley\",name=\"Unread\""),
                                "Depth");
            case "/micrometer" ->
                registry.get("parley.queue.depth")
                        .tag("queue", "Unread")
                        .gauge()
                        .value();
            default -> dialogs.with(connection -> connection.admin().diagnose());
        };
    }

    private static boolean isRecorded(TextDialogs dialogs) throws IOException {
        Path file = Files.createTempFile("parley", ".jfr");
        try (var recording = new Recording()) {
            recording.enable("io.parley.Conversation");
            recording.start();
            dialogs.begin("Tracer", "Traced").end();
            recording.dump(file);
            return RecordingFile.readAllEvents(file).stream()
                    .anyMatch(event -> event.getEventType().getName().equals("io.parley.Conversation"));
        } finally {
            Files.delete(file);
        }
    }

    private static String trace(TextDialogs dialogs) throws Exception {
        var scope = Span.wrap(
                        SpanContext.create(TRACE, "00f067aa0ba902b7", TraceFlags.getDefault(), TraceState.getDefault()))
                .makeCurrent();
        Dialog dialog;
        try (scope) {
            dialog = dialogs.send("Tracer", "Traced", "where am I?");
        }
        ReceivedMessage reply = dialogs.receive("Tracer", dialog);
        return reply.body().asText() + " " + reply.headers().get("traceparent");
    }
}
