package io.parley.console.page;

import io.parley.console.broker.Adapter;
import io.parley.console.broker.MapLayouts;
import io.parley.console.broker.Monitor;
import io.parley.console.draw.MapLayout;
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
     * @param layout null while it is worked out for the first time
     * @param complete whether all has been counted
     * @param focusIsLocal whether the service in focus is defined here
     */
    public record Picture(
            ServiceMap map,
            @Nullable MapLayout layout,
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

    @Inject
    MapLayouts layouts;

    @GET
    public View map(
            @QueryParam("service") @Nullable String focus,
            @QueryParam("period") @DefaultValue("HOUR") TrendPeriod period) {
        Optional<List<PairFigures>> pairs = monitor.pairs();
        Optional<Map<ServicePair, Long>> traffic = monitor.trend(period).map(Trend::pairs);
        Catalog catalog = adapter.engine().definitions().current();
        ServiceMap map = ServiceMap.of(
                catalog, pairs.orElse(List.of()), traffic.orElse(Map.of()), focus, Instant.ofEpochMilli(adapter.now()));
        Optional<MapLayout> layout = map.edges().isEmpty()
                ? Optional.empty()
                : layouts.of(Links.to("map", "service", focus, "period", period), map.shape());
        boolean local = focus != null && catalog.service(focus).isPresent();
        return new View(
                "map",
                new Picture(map, layout.orElse(null), pairs.isPresent() && traffic.isPresent(), period, focus, local));
    }
}
