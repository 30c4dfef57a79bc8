package io.parley.console.page;

import io.parley.console.broker.Adapter;
import io.parley.console.broker.Monitor;
import io.parley.console.draw.ServiceMap;
import io.parley.console.text.Links;
import io.parley.engine.admin.watch.PairFigures;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.trend.ServicePair;
import io.parley.engine.model.trend.Trend;
import io.parley.engine.model.trend.TrendPeriod;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who talks to whom. */
@Path("map")
@Produces(View.HTML)
@RequestScoped
public class MapPage {
    /**
     * The map.
     *
     * @param complete whether all has been counted
     * @param focusIsLocal whether the service in focus is defined here
     */
    public record Picture(
            ServiceMap map,
            PagedList<ServiceMap.Edge> pairs,
            boolean complete,
            TrendPeriod period,
            @Nullable String focus,
            boolean focusIsLocal) {
        public String link(@Nullable String service, TrendPeriod chosen) {
            return Links.to("map", "service", service, "period", chosen);
        }
    }

    @Inject
    Adapter adapter;

    @Inject
    Monitor monitor;

    @GET
    public View map(
            @QueryParam("service") @Nullable String focus,
            @QueryParam("period") @DefaultValue("HOUR") TrendPeriod period,
            @Context UriInfo uri) {
        Optional<List<PairFigures>> pairs = monitor.pairs();
        Optional<Map<ServicePair, Long>> traffic = monitor.trend(period).map(Trend::pairs);
        Catalog catalog = adapter.engine().definitions().current();
        ServiceMap map = ServiceMap.of(
                catalog, pairs.orElse(List.of()), traffic.orElse(Map.of()), focus, Instant.ofEpochMilli(adapter.now()));
        var table = PagedList.of(map.edges(), ListQuery.PAGE_SIZE, "pair", new ListQuery(uri), "map", Pager.CURSOR);
        boolean local = focus != null && catalog.service(focus).isPresent();
        return new View("map", new Picture(map, table, pairs.isPresent() && traffic.isPresent(), period, focus, local));
    }
}
