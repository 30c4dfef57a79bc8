package io.parley.testing;

import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJB;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.Startup;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.inject.Inject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The application's beans in a CDI container, with its message-driven beans as the readers of their queues. */
final class Beans implements AutoCloseable {
    private final Set<Class<?>> classes = new LinkedHashSet<>();
    private final TestEnvironment environment;
    private final SeContainer container;
    private final RequestContextController request;

    Beans(List<Class<?>> named, TestEnvironment environment) {
        classes.addAll(named);
        named.forEach(this::addInjectedInto);
        this.environment = environment;
        this.container = SeContainerInitializer.newInstance()
                .disableDiscovery()
                .addProperty("org.jboss.weld.se.shutdownHook", false)
                .addExtensions(new EjbExtension(environment))
                .addBeanClasses(classes.toArray(Class<?>[]::new))
                .addBeanClasses(TransactionInterceptor.class)
                .initialize();
        this.request = container.select(RequestContextController.class).get();
    }

    /** Does what a deployment does once the beans are known. */
    void start() {
        request.activate();
        for (Class<?> type : classes) {
            if (type.isAnnotationPresent(MessageDriven.class)) {
                environment.run().register(settingsOf(type), Program.of(type, get(type)));
            }
            if (type.isAnnotationPresent(Startup.class)) {
                get(type);
            }
        }
    }

    <T> T get(Class<T> type) {
        return container.select(type).get();
    }

    @Override
    public void close() {
        try (container) {
            request.deactivate();
        }
    }

    /** Adds the classes that a bean injects, unless a bean that the test names stands for them. */
    private void addInjectedInto(Class<?> type) {
        Stream<Class<?>> byConstructor = Stream.of(type.getDeclaredConstructors())
                .filter(constructor -> constructor.isAnnotationPresent(Inject.class))
                .flatMap(constructor -> Stream.of(constructor.getParameterTypes()));
        Stream<Class<?>> byField = EjbExtension.fieldsOf(type)
                .filter(field -> field.isAnnotationPresent(Inject.class) || field.isAnnotationPresent(EJB.class))
                .map(Field::getType);
        for (Class<?> injected : Stream.concat(byConstructor, byField).toList()) {
            if (!Modifier.isAbstract(injected.getModifiers())
                    && injected.getClassLoader() != null
                    && !isSupplied(injected)) {
                classes.add(injected);
                addInjectedInto(injected);
            }
        }
    }

    private boolean isSupplied(Class<?> type) {
        return classes.stream().anyMatch(type::isAssignableFrom)
                || classes.stream()
                        .flatMap(bean -> Stream.of(bean.getDeclaredMethods()))
                        .anyMatch(
                                method -> method.isAnnotationPresent(Produces.class) && method.getReturnType() == type);
    }

    private static ReaderSettings settingsOf(Class<?> bean) {
        return ReaderSettings.parse(
                Stream.of(bean.getAnnotation(MessageDriven.class).activationConfig())
                        .collect(Collectors.toMap(
                                ActivationConfigProperty::propertyName, ActivationConfigProperty::propertyValue)));
    }
}
