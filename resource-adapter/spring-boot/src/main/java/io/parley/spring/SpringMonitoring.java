package io.parley.spring;

import io.micrometer.core.instrument.binder.MeterBinder;
import io.parley.engine.HealthReport;
import io.parley.engine.admin.watch.MicrometerOutlet;
import java.util.Optional;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.jdbc.metadata.CompositeDataSourcePoolMetadataProvider;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadata;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Connects the engine to whichever of Actuator, Micrometer and OpenTelemetry the application has. */
final class SpringMonitoring {
    private SpringMonitoring() {}

    static void attach(SpringBroker broker, ApplicationContext context) {
        var pools = new CompositeDataSourcePoolMetadataProvider(
                context.getBeanProvider(DataSourcePoolMetadataProvider.class).stream()
                        .toList());
        Optional<DataSourcePoolMetadata> pool =
                Optional.ofNullable(pools.getDataSourcePoolMetadata(broker.dataSource()));
        broker.engine()
                .monitor()
                .setPoolSize(() -> pool.map(DataSourcePoolMetadata::getMax).orElse(0));
        broker.engine().monitor().carryTraces();
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
    static class Meters {
        @Bean
        MeterBinder parleyMeters(SpringBroker broker, ParleyProperties properties) {
            return registry -> broker.engine().monitor().publish(new MicrometerOutlet(registry, properties.schema()));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    @ConditionalOnProperty(name = "management.health.parley.enabled", matchIfMissing = true)
    static class OfBoot3 {
        @Bean
        org.springframework.boot.actuate.health.HealthIndicator parleyHealthIndicator(SpringBroker broker) {
            return () -> {
                HealthReport report = HealthReport.of(broker::engine);
                return org.springframework.boot.actuate.health.Health.status(report.up() ? "UP" : "DOWN")
                        .withDetails(report.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    @ConditionalOnProperty(name = "management.health.parley.enabled", matchIfMissing = true)
    static class OfBoot4 {
        @Bean
        HealthIndicator parleyHealthIndicator(SpringBroker broker) {
            return () -> {
                HealthReport report = HealthReport.of(broker::engine);
                return Health.status(report.up() ? "UP" : "DOWN")
                        .withDetails(report.details())
                        .build();
            };
        }
    }
}
