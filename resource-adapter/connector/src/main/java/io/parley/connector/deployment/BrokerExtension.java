package io.parley.connector.deployment;

import io.parley.BrokerConnectionFactory;
import io.parley.BrokerException;
import io.parley.connector.monitoring.Monitoring;
import io.parley.connector.server.AddedBean;
import io.parley.connector.server.ApplicationServer;
import io.parley.engine.admin.watch.Metrics;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.ProcessInjectionPoint;
import jakarta.enterprise.inject.spi.ProcessInjectionTarget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Offers the connection factory to {@code @Inject}, and applies the application's definitions before its beans run. */
public class BrokerExtension implements Extension {
    private final List<Runnable> atUndeployment = new CopyOnWriteArrayList<>();
    private volatile ClassLoader loader = BrokerExtension.class.getClassLoader();
    private volatile Optional<String> name = Optional.empty();
    private final ApplicationServer server = ApplicationServer.current();
    /** One class of each of the application's class loaders. */
    private final Map<ClassLoader, Class<?>> members = new ConcurrentHashMap<>();

    private @Nullable Application application;
    private volatile Optional<Metrics> meters = Optional.empty();
    private volatile boolean injected;
    private volatile boolean producedByApplication;

    void noteApplication(@Observes BeforeBeanDiscovery event) {
        loader = Thread.currentThread().getContextClassLoader();
        name = server.currentApplication();
    }

    void noteMember(@Observes ProcessInjectionTarget<?> event) {
        Class<?> type = event.getAnnotatedType().getJavaClass();
        if (server.isOfApplication(type, loader)) {
            members.putIfAbsent(type.getClassLoader(), type);
        }
    }

    void noteInjection(@Observes ProcessInjectionPoint<?, BrokerConnectionFactory> event) {
        if (event.getInjectionPoint().getQualifiers().contains(Default.Literal.INSTANCE)) {
            injected = true;
        }
    }

    void noteProducer(@Observes ProcessBean<?> event) {
        if (event.getBean().getTypes().contains(BrokerConnectionFactory.class)
                && event.getBean().getQualifiers().contains(Default.Literal.INSTANCE)
                && !(event.getBean() instanceof AddedBean)) {
            producedByApplication = true;
        }
    }

    void addFactory(@Observes AfterBeanDiscovery event) {
        if (!producedByApplication) {
            for (Class<?> home : server.beanHomes(members.values(), BrokerExtension.class)) {
                event.addBean(new AddedBean<>(
                        home,
                        BrokerConnectionFactory.class,
                        Default.Literal.INSTANCE,
                        () -> new NamedFactory(application().factoryName())));
            }
        }
    }

    void addHealthCheck(@Observes AfterBeanDiscovery event) {
        try {
            if (usesBroker()) {
                // The health subsystem sees the beans of the application's own classes, and not those of the adapter's.
                Monitoring.addHealthCheck(
                        event,
                        anyMember().orElse(BrokerExtension.class),
                        () -> application().broker().engine());
            }
        } catch (BrokerException e) {
            event.addDefinitionError(e);
        }
    }

    void deploy(@Observes AfterDeploymentValidation event, BeanManager beans) {
        try {
            if (usesBroker()) {
                atUndeployment.add(application().deployPatiently());
                String broker = application().broker().name();
                Monitoring.findMeters(beans, broker)
                        .ifPresent(outlet -> atUndeployment.add(application()
                                .withEngine(
                                        "The metering",
                                        engine -> meters =
                                                Optional.of(engine.monitor().publish(outlet)))));
            }
        } catch (BrokerException e) {
            event.addDeploymentProblem(e);
        }
    }

    void undeploy(@Observes BeforeShutdown event) {
        atUndeployment.forEach(Runnable::run);
        meters.ifPresent(Metrics::close);
    }

    private boolean usesBroker() {
        return application().hasScripts() || (injected && !producedByApplication);
    }

    private synchronized Application application() {
        if (application == null) {
            application = new Application(
                    name.orElseThrow(() -> new BrokerException("Parley cannot find the application of " + loader
                            + "; the class must be part of a WAR, an EJB jar or an EAR.")),
                    loader,
                    anyMember().map(Application::locationOf).orElse(null));
        }
        return application;
    }

    private Optional<Class<?>> anyMember() {
        return members.values().stream().findAny();
    }
}
