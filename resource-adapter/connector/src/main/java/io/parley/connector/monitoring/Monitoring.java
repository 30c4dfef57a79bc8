package io.parley.connector.monitoring;

import io.parley.connector.server.ApplicationServer;
import io.parley.engine.Engine;
import io.parley.engine.admin.watch.CachedFigure;
import io.parley.engine.admin.watch.JmxOutlet;
import io.parley.engine.admin.watch.MetricSet;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.BeanManager;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Connects an engine to whatever the server has. */
public final class Monitoring {
    private Monitoring() {}

    /** What needs no application: JMX, the pool's size and trace context. It lasts until the engine closes. */
    public static void attach(Engine engine, String broker, String dataSource) {
        engine.monitor().publish(new JmxOutlet(broker));
        var poolSize = new CachedFigure<>(
                Duration.ofSeconds(30), () -> ApplicationServer.current().poolSize(dataSource));
        engine.monitor().setPoolSize(poolSize::get);
        engine.monitor().carryTraces();
    }

    /** Gives an application a readiness check, which the health subsystem finds if there is one. */
    public static void addHealthCheck(AfterBeanDiscovery application, Class<?> beanClass, Supplier<Engine> engine) {
        if (has("org.eclipse.microprofile.health.HealthCheck")) {
            BrokerHealth.addTo(application, beanClass, engine);
        }
    }

    /** An application's Micrometer registry, if it has one. */
    public static Optional<MetricSet.Outlet> findMeters(BeanManager application, String broker) {
        return has("io.micrometer.core.instrument.MeterRegistry")
                ? ApplicationMeters.find(application, broker)
                : Optional.empty();
    }

    private static boolean has(String className) {
        try {
            Class.forName(className, false, Monitoring.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException | LinkageError e) {
            return false;
        }
    }
}
