package io.parley.console.page;

import io.parley.Diagnosis;
import io.parley.console.broker.Actions;
import io.parley.console.broker.Adapter;
import io.parley.console.broker.Monitor;
import io.parley.console.draw.Chart;
import io.parley.console.draw.TrendCharts;
import io.parley.console.security.Problem;
import io.parley.console.text.Formats;
import io.parley.console.text.Links;
import io.parley.console.text.StatusLabel;
import io.parley.engine.admin.watch.Overview;
import io.parley.engine.admin.watch.Overview.QueueFigures;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Service;
import io.parley.engine.model.trend.Activity;
import io.parley.engine.model.trend.Trend;
import io.parley.engine.model.trend.TrendPeriod;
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
            @Nullable Overview figures,
            @Nullable List<Diagnosis> findings,
            boolean allFindings,
            TrendPeriod period,
            List<Chart> charts,
            NamedList<QueueRow> queues,
            PagedList<Overview.RouteFigures> routes) {
        /** The headline. */
        public StatusLabel verdict() {
            if (findings == null) {
                return new StatusLabel("Looking at the broker", "past");
            }
            long stuck = findings.stream()
                    .filter(finding -> finding.severity() == Diagnosis.Severity.STUCK)
                    .count();
            if (stuck > 0) {
                return new StatusLabel(
                        Formats.count(stuck, "thing") + (stuck == 1 ? " is" : " are") + " stuck", "stuck");
            }
            return findings.isEmpty()
                    ? new StatusLabel("Nothing is stuck", "good")
                    : new StatusLabel("Nothing is stuck, with " + Formats.count(findings.size(), "warning"), "warning");
        }
    }

    /** A queue as it is defined now, which may be later than its figures were counted. */
    public record QueueRow(Queue queue, QueueFigures figures, Chart.@Nullable Line spark) {}

    /**
     * One queue.
     *
     * @param figures null while they are being counted
     * @param entering the address of the messages that wait to enter it
     * @param messages the address of the list of its messages
     */
    public record OneQueue(
            Queue queue,
            @Nullable QueueFigures figures,
            List<Diagnosis> findings,
            TrendPeriod period,
            List<Chart> charts,
            String entering,
            String messages) {}

    @Inject
    Adapter adapter;

    @Inject
    Monitor monitor;

    @Inject
    Actions actions;

    @GET
    public View whole(
            @QueryParam("findings") @DefaultValue("") String findings,
            @QueryParam("period") @DefaultValue("HOUR") TrendPeriod period,
            @Context UriInfo uri) {
        Optional<Overview> overview = monitor.overview();
        Optional<Trend> trend = monitor.trend(period);
        Catalog catalog = adapter.engine().definitions().current();
        long now = adapter.now();
        List<QueueFigures> queues = overview.map(Overview::queues).orElse(List.of());
        List<QueueFigures> defined = queues.stream()
                .filter(figures -> catalog.queue(figures.name()).isPresent())
                .toList();
        NamedList<QueueRow> rows = NamedList.of(defined, QueueFigures::name, "queue", "./", uri)
                .map(figures -> {
                    Queue queue = catalog.queue(figures.name()).orElseThrow();
                    Optional<Chart.Line> spark = trend.map(
                            known -> new TrendCharts(known, catalog.id(queue.key()), List.of(figures), now).spark());
                    return new QueueRow(queue, figures, spark.orElse(null));
                });
        return new View(
                "overview",
                new Whole(
                        overview.orElse(null),
                        monitor.findings().orElse(null),
                        findings.equals("all"),
                        period,
                        trend.map(known -> new TrendCharts(known, Activity.ALL_QUEUES, queues, now).all())
                                .orElse(List.of()),
                        rows,
                        PagedList.of(
                                overview.map(Overview::routes).orElse(List.of()),
                                ListQuery.PAGE_SIZE,
                                "route",
                                new ListQuery(uri),
                                "./",
                                "routes")));
    }

    @GET
    @Path("queue")
    public View queue(
            @QueryParam("name") @Nullable String given,
            @QueryParam("period") @DefaultValue("HOUR") TrendPeriod period,
            @Context UriInfo uri) {
        String name = Problem.required(given, "name");
        Catalog catalog = adapter.engine().definitions().current();
        Queue queue = catalog.queue(name).orElseThrow(() -> new Problem.Raised(404, "There is no queue " + name + "."));
        Optional<QueueFigures> figures = monitor.overview().stream()
                .flatMap(all -> all.queues().stream())
                .filter(one -> one.name().equals(queue.name()))
                .findFirst();
        List<Chart> charts = monitor.trend(period)
                .flatMap(trend -> figures.map(
                        own -> new TrendCharts(trend, catalog.id(queue.key()), List.of(own), adapter.now()).all()))
                .orElse(List.of());
        return new View(
                "queue",
                new OneQueue(
                        queue,
                        figures.orElse(null),
                        monitor.findings().orElse(List.of()).stream()
                                .filter(finding -> isAbout(queue, finding))
                                .toList(),
                        period,
                        charts,
                        entering(catalog, queue),
                        "queue/messages?" + uri.getRequestUri().getRawQuery()));
    }

    @POST
    @Path("queue/pause")
    public Response pause(@FormParam("name") @Nullable String name) {
        actions.pause(Problem.required(name, "name"));
        return ActionResult.saying("Paused " + name + ".");
    }

    @POST
    @Path("queue/resume")
    public Response resume(@FormParam("name") @Nullable String name) {
        actions.resume(Problem.required(name, "name"));
        return ActionResult.saying("Resumed " + name + ".");
    }

    /** The transmission queue can be filtered by one service only. */
    private static String entering(Catalog catalog, Queue queue) {
        List<String> services = catalog.all(ObjectKind.SERVICE, Service.class).stream()
                .filter(service -> service.queue().key().equals(queue.key()))
                .map(Service::name)
                .toList();
        return Links.to("transmission", "to", services.size() == 1 ? services.get(0) : null);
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
