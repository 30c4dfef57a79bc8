package io.parley.connector.monitoring;

import io.micrometer.core.instrument.MeterRegistry;
import io.parley.engine.admin.watch.MetricSet;
import io.parley.engine.admin.watch.MicrometerOutlet;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.Optional;

/** Finds an application's Micrometer registry among its beans. */
final class ApplicationMeters {
    private ApplicationMeters() {}

    static Optional<MetricSet.Outlet> find(BeanManager application, String broker) {
        return application.getBeans(MeterRegistry.class).stream()
                .findFirst()
                .map(bean ->
                        application.getReference(bean, MeterRegistry.class, application.createCreationalContext(bean)))
                .map(registry -> new MicrometerOutlet((MeterRegistry) registry, broker));
    }
}
