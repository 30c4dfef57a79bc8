package io.parley.console.broker;

import io.parley.console.draw.MapLayout;
import io.parley.engine.model.RecentMap;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedScheduledExecutorService;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Lays maps out in the background, and keeps those that were last looked at. */
@ApplicationScoped
public class MapLayouts {
    private static final int KEPT = 64;

    private final Map<String, Drawing> drawings = new RecentMap<>(KEPT);

    @Inject
    Freshness freshness;

    @Resource
    ManagedScheduledExecutorService executor;

    private final class Drawing {
        volatile MapLayout.Shape wanted;
        final LatestAnswer<MapLayout> latest;

        Drawing(MapLayout.Shape shape) {
            wanted = shape;
            latest = new LatestAnswer<>(() -> MapLayout.of(wanted), executor, Duration.ofDays(1));
        }
    }

    /** Until a new shape has been laid out, this gives the layout that the page had before. */
    public Optional<MapLayout> of(String page, MapLayout.Shape shape) {
        return freshness.readAgeless(latest(page, shape));
    }

    private synchronized LatestAnswer<MapLayout> latest(String page, MapLayout.Shape shape) {
        Drawing drawing = drawings.computeIfAbsent(page, any -> new Drawing(shape));
        if (!drawing.wanted.equals(shape)) {
            drawing.wanted = shape;
            drawing.latest.expire();
        }
        return drawing.latest;
    }
}
