package io.parley.connector.monitoring;

import io.parley.connector.server.AddedBean;
import io.parley.engine.Engine;
import io.parley.engine.HealthReport;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** The broker's {@link HealthReport} as a readiness check. */
record BrokerHealth(Supplier<Engine> engine) implements HealthCheck {
    private static final String NAME = "parley";

    static void addTo(AfterBeanDiscovery application, Class<?> beanClass, Supplier<Engine> engine) {
        application.addBean(new AddedBean<>(
                beanClass, HealthCheck.class, Readiness.Literal.INSTANCE, () -> new BrokerHealth(engine)));
    }

    @Override
    public HealthCheckResponse call() {
        HealthReport report = HealthReport.of(engine);
        return new HealthCheckResponse(
                NAME,
                report.up() ? HealthCheckResponse.Status.UP : HealthCheckResponse.Status.DOWN,
                Optional.of(report.details()));
    }
}
