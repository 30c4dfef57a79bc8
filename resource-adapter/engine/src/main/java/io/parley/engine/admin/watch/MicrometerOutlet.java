package io.parley.engine.admin.watch;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.Map;

/** Shows figures as meters, such as {@code parley.queue.depth} with the tags {@code broker} and {@code queue}. */
public record MicrometerOutlet(MeterRegistry registry, String broker) implements MetricSet.Outlet {
    @Override
    public Runnable publish(MetricSet set) {
        Tags tags =
                set.name().isEmpty() ? Tags.of("broker", broker) : Tags.of("broker", broker, set.kind(), set.name());
        // Micrometer holds a metric weakly, so what is returned must hold it too.
        Map<String, MetricSet.Metric> metrics = new HashMap<>();
        for (MetricSet.Metric metric : set.metrics()) {
            String name = "parley." + (set.name().isEmpty() ? "" : set.kind() + ".") + metric.name();
            metrics.put(name, metric);
            // WildFly's registry exports only what comes through these methods, and not what a builder registers.
            if (metric.isTotal()) {
                registry.more().counter(name, tags, metric, MicrometerOutlet::read);
            } else {
                registry.gauge(name, tags, metric, MicrometerOutlet::read);
            }
        }
        return () -> metrics.keySet()
                .forEach(name -> registry.find(name).tags(tags).meters().forEach(registry::remove));
    }

    private static double read(MetricSet.Metric metric) {
        return (double) metric.value().getAsLong();
    }
}
