package io.parley.console.page;

import io.parley.console.broker.Adapter;
import io.parley.console.broker.Monitor;
import io.parley.console.broker.TimingActions;
import io.parley.console.security.Problem;
import io.parley.console.text.Formats;
import io.parley.engine.admin.watch.Overview;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.model.trend.Trend;
import io.parley.engine.model.trend.TrendPeriod;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The queues' rate limits, and the forms that change them. */
@Path("rates")
@Produces(View.HTML)
@RequestScoped
public class RatePages {
    private static final long MINUTE_MILLIS = 60_000;

    /** A queue with a limit. What is null is still being counted. */
    public record Limited(
            String queue,
            Rate rate,
            @Nullable Long waiting,
            @Nullable Long receivedLastMinute) {
        /** How long the waiting messages will take at the limit. */
        public double secondsNeeded() {
            return waiting == null ? 0 : waiting * (rate.millis() / 1000.0) / rate.calls();
        }
    }

    /** The queues with a limit, and the names of the others. */
    public record Listing(NamedList<Limited> limited, List<String> unlimited) {}

    @Inject
    Adapter adapter;

    @Inject
    Monitor monitor;

    @Inject
    TimingActions actions;

    @GET
    public View list(@Context UriInfo uri) {
        Map<String, Long> waiting = monitor.overview().stream()
                .flatMap(overview -> overview.queues().stream())
                .collect(Collectors.toMap(Overview.QueueFigures::name, Overview.QueueFigures::waiting));
        Optional<Trend> trend = monitor.trend(TrendPeriod.HOUR);
        Catalog catalog = adapter.engine().definitions().current();
        List<Limited> limited = new ArrayList<>();
        List<String> unlimited = new ArrayList<>();
        for (String name : DefinitionPages.names(catalog, ObjectKind.QUEUE)) {
            Queue queue = catalog.queue(name).orElseThrow();
            Long received = trend.map(known -> receivedLastMinute(known, catalog.id(queue.key())))
                    .orElse(null);
            queue.maxRate()
                    .ifPresentOrElse(
                            rate -> limited.add(new Limited(name, rate, waiting.get(name), received)),
                            () -> unlimited.add(name));
        }
        return new View(
                "rates", new Listing(NamedList.of(limited, Limited::queue, "limited queue", "rates", uri), unlimited));
    }

    @POST
    @Path("limit")
    public Response limit(
            @FormParam("queue") @Nullable String queue,
            @FormParam("calls") @Nullable String calls,
            @FormParam("per") @Nullable String per) {
        Rate rate = actions.limit(
                Problem.required(queue, "queue"), Problem.required(calls, "calls"), Problem.required(per, "per"));
        return ActionResult.saying("Limited " + queue + " to " + Formats.rate(rate) + ".");
    }

    @POST
    @Path("remove")
    public Response remove(@FormParam("queue") @Nullable String queue) {
        actions.removeLimit(Problem.required(queue, "queue"));
        return ActionResult.saying("Removed the limit of " + queue + ".");
    }

    private static long receivedLastMinute(Trend trend, int queueId) {
        return trend.steps().subMap(trend.until() - MINUTE_MILLIS, trend.until()).values().stream()
                .mapToLong(step -> step.queue(queueId).received())
                .sum();
    }
}
