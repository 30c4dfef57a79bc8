package io.parley.console.page;

import io.parley.Diagnosis;
import io.parley.console.broker.Actions;
import io.parley.console.broker.Adapter;
import io.parley.console.broker.Monitor;
import io.parley.console.broker.Timeline;
import io.parley.console.draw.Chart;
import io.parley.console.security.Problem;
import io.parley.console.text.Formats;
import io.parley.console.text.Standing;
import io.parley.engine.admin.watch.Overview;
import io.parley.engine.model.definition.Queue;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The broker as a whole, and one queue. */
@Path("/")
@Produces(View.HTML)
@RequestScoped
public class OverviewPages {
    /** The broker. What is null is still being worked out. */
    public record Whole(
            @Nullable Overview figures, @Nullable List<Diagnosis> findings, Timeline timeline, boolean allFindings) {
        /** The headline. */
        public Standing verdict() {
            if (findings == null) {
                return new Standing("Looking at the broker", "past");
            }
            long stuck = findings.stream()
                    .filter(finding -> finding.severity() == Diagnosis.Severity.STUCK)
                    .count();
            if (stuck > 0) {
                return new Standing(Formats.count(stuck, "thing") + (stuck == 1 ? " is" : " are") + " stuck", "stuck");
            }
            return findings.isEmpty()
                    ? new Standing("Nothing is stuck", "good")
                    : new Standing("Nothing is stuck, with " + Formats.count(findings.size(), "warning"), "warning");
        }
    }

    /**
     * One queue.
     *
     * @param figures null while they are being counted
     * @param messages the address of the list of its messages
     */
    public record OneQueue(
            Queue queue,
            Overview.@Nullable QueueFigures figures,
            List<Diagnosis> findings,
            List<Chart> charts,
            String messages) {}

    @Inject
    Adapter adapter;

    @Inject
    Monitor monitor;

    @Inject
    Actions actions;

    @GET
    public View whole(@QueryParam("findings") @DefaultValue("") String findings) {
        return new View(
                "overview",
                new Whole(
                        monitor.overview().orElse(null),
                        monitor.findings().orElse(null),
                        monitor.timeline(),
                        findings.equals("all")));
    }

    @GET
    @Path("queue")
    public View queue(@QueryParam("name") @Nullable String given, @Context UriInfo uri) {
        String name = Problem.required(given, "name");
        Queue queue = adapter.engine()
                .definitions()
                .current()
                .queue(name)
                .orElseThrow(() -> new Problem.Raised(404, "There is no queue " + name + "."));
        return new View(
                "queue",
                new OneQueue(
                        queue,
                        monitor.overview().stream()
                                .flatMap(all -> all.queues().stream())
                                .filter(figures -> figures.name().equals(queue.name()))
                                .findFirst()
                                .orElse(null),
                        monitor.findings().orElse(List.of()).stream()
                                .filter(finding -> isAbout(queue, finding))
                                .toList(),
                        monitor.timeline().charts(queue.name()),
                        "queue/messages?" + uri.getRequestUri().getRawQuery()));
    }

    @POST
    @Path("queue/pause")
    public Response pause(@FormParam("name") @Nullable String name) {
        actions.pause(Problem.required(name, "name"));
        return Done.saying("Paused " + name + ".");
    }

    @POST
    @Path("queue/resume")
    public Response resume(@FormParam("name") @Nullable String name) {
        actions.resume(Problem.required(name, "name"));
        return Done.saying("Resumed " + name + ".");
    }

    /** A finding about one side of a dialog is also about that side's queue. */
    private boolean isAbout(Queue queue, Diagnosis finding) {
        String[] subject = finding.subject().split(" ", 2);
        return subject[0].equals("dialog")
                ? adapter.engine()
                        .browser()
                        .queueOf(UUID.fromString(subject[1]))
                        .equals(Optional.of(queue.name()))
                : finding.subject().equals("queue " + queue.name());
    }
}
