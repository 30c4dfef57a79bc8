package io.parley.console.api;

import io.parley.console.broker.Adapter;
import io.parley.console.broker.TimingActions;
import io.parley.console.security.Problem;
import io.parley.engine.admin.watch.ScheduleFigures;
import io.parley.engine.admin.watch.TopicFigures;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.model.trend.TrendPoint;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Schedules, rate limits, topics and trends. */
@Path("api")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@RequestScoped
public class TimingApi {
    /** The schedule to act on. */
    public record Chosen(@Nullable String schedule) {}

    /** A queue and its new limit. */
    public record Limit(
            @Nullable String queue,
            @Nullable BigDecimal calls,
            @Nullable String per) {}

    @Inject
    Adapter adapter;

    @Inject
    TimingActions actions;

    @GET
    @Path("schedules")
    public List<ScheduleFigures> schedules() {
        return adapter.engine().monitor().schedules();
    }

    @GET
    @Path("topics")
    public List<TopicFigures> topics() {
        return adapter.engine().monitor().topics();
    }

    @GET
    @Path("trends")
    public List<TrendPoint> trends(
            @QueryParam("period") @DefaultValue("HOUR") TrendPeriod period,
            @QueryParam("queue") @Nullable String queue) {
        return adapter.engine().monitor().trends().points(period, queue);
    }

    @POST
    @Path("schedules/pause")
    public void pause(@Nullable Chosen chosen) {
        actions.pause(schedule(chosen));
    }

    @POST
    @Path("schedules/resume")
    public void resume(@Nullable Chosen chosen) {
        actions.resume(schedule(chosen));
    }

    @POST
    @Path("schedules/fire")
    public void fire(@Nullable Chosen chosen) {
        actions.fire(schedule(chosen));
    }

    @POST
    @Path("rates/limit")
    public void limit(@Nullable Limit given) {
        Limit limit = Problem.required(given, "queue");
        actions.limit(
                Problem.required(limit.queue, "queue"),
                Problem.required(limit.calls, "calls").toString(),
                Problem.required(limit.per, "per"));
    }

    @POST
    @Path("rates/remove")
    public void removeLimit(OperationsApi.@Nullable Named named) {
        actions.removeLimit(OperationsApi.queue(named));
    }

    private static String schedule(@Nullable Chosen chosen) {
        return Problem.required(chosen == null ? null : chosen.schedule, "schedule");
    }
}
