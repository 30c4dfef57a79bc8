package io.parley.testing;

import io.parley.BrokerConnectionFactory;
import io.parley.BrokerException;
import jakarta.annotation.Resource;
import jakarta.ejb.EJB;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.Singleton;
import jakarta.ejb.Stateful;
import jakarta.ejb.Stateless;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.literal.InjectLiteral;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.InjectionTarget;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessInjectionTarget;
import jakarta.enterprise.inject.spi.configurator.AnnotatedTypeConfigurator;
import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.PersistenceUnit;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.Transactional;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Gives plain CDI what beans expect of a server: EJBs with their transactions, and the resources that they inject. */
final class EjbExtension implements Extension {
    private static final List<Class<? extends Annotation>> EJBS =
            List.of(Stateless.class, Stateful.class, Singleton.class, MessageDriven.class);

    private final TestEnvironment environment;

    EjbExtension(TestEnvironment environment) {
        this.environment = environment;
    }

    static boolean isEjb(Class<?> type) {
        return EJBS.stream().anyMatch(type::isAnnotationPresent);
    }

    static Stream<Field> fieldsOf(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Stream.of(each.getDeclaredFields()));
    }

    void adapt(@Observes ProcessAnnotatedType<?> event) {
        Class<?> type = event.getAnnotatedType().getJavaClass();
        AnnotatedTypeConfigurator<?> bean = event.configureAnnotatedType();
        if (isEjb(type) || type.isAnnotationPresent(Transactional.class)) {
            bean.add(new TransactionInterceptor.Literal());
        } else {
            bean.filterMethods(method -> method.isAnnotationPresent(Transactional.class))
                    .forEach(method -> method.add(new TransactionInterceptor.Literal()));
        }
        if (type.isAnnotationPresent(Stateless.class)) {
            bean.add(ApplicationScoped.Literal.INSTANCE);
        } else if (type.isAnnotationPresent(Singleton.class)) {
            bean.add(new SingletonLiteral());
        }
        bean.filterFields(field -> field.isAnnotationPresent(EJB.class))
                .forEach(field -> field.add(InjectLiteral.INSTANCE));
    }

    <T> void injectResources(@Observes ProcessInjectionTarget<T> event) {
        Class<?> type = event.getAnnotatedType().getJavaClass();
        Map<Field, Object> resources = new HashMap<>();
        fieldsOf(type).forEach(field -> resourceFor(field).ifPresent(value -> resources.put(field, value)));
        if (!resources.isEmpty()) {
            event.setInjectionTarget(new WithResources<>(event.getInjectionTarget(), resources));
        }
    }

    void addBeans(@Observes AfterBeanDiscovery event) {
        event.addBean()
                .types(BrokerConnectionFactory.class)
                .createWith(context -> environment.run().engine());
        event.addBean()
                .types(TransactionManager.class)
                .createWith(context -> environment.transactions().manager());
    }

    private Optional<Object> resourceFor(Field field) {
        Class<?> type = field.getType();
        if (field.isAnnotationPresent(PersistenceContext.class)) {
            String unit = field.getAnnotation(PersistenceContext.class).unitName();
            return Optional.of(environment.persistenceUnits().entityManager(unit));
        }
        if (field.isAnnotationPresent(PersistenceUnit.class)) {
            String unit = field.getAnnotation(PersistenceUnit.class).unitName();
            return Optional.of(environment.persistenceUnits().factory(unit));
        }
        if (!field.isAnnotationPresent(Resource.class) || !type.isInterface()) {
            return Optional.empty();
        }
        if (type == DataSource.class) {
            return Optional.of(environment.run().dataSource());
        }
        return Optional.of(
                type == BrokerConnectionFactory.class ? environment.run().engine() : unavailable(field));
    }

    /** A bean can be tested as long as it does not use the resource. */
    private static Object unavailable(Field field) {
        Class<?> type = field.getType();
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            throw new BrokerException("The test kit has no " + type.getSimpleName() + " for "
                    + field.getDeclaringClass().getName() + "." + field.getName() + "; test that in a server.");
        });
    }

    private static final class SingletonLiteral extends AnnotationLiteral<jakarta.inject.Singleton>
            implements jakarta.inject.Singleton {
        private static final long serialVersionUID = 1L;
    }

    private static final class WithResources<T> implements InjectionTarget<T> {
        private final InjectionTarget<T> plain;
        private final Map<Field, Object> resources;

        WithResources(InjectionTarget<T> plain, Map<Field, Object> resources) {
            this.plain = plain;
            this.resources = resources;
        }

        @Override
        public void inject(T bean, CreationalContext<T> context) {
            resources.forEach((field, value) -> {
                try {
                    field.setAccessible(true);
                    field.set(bean, value);
                } catch (IllegalAccessException e) {
                    throw new BrokerException(field + " cannot be injected: " + e, e);
                }
            });
            plain.inject(bean, context);
        }

        @Override
        public void postConstruct(T bean) {
            plain.postConstruct(bean);
        }

        @Override
        public void preDestroy(T bean) {
            plain.preDestroy(bean);
        }

        @Override
        public T produce(CreationalContext<T> context) {
            return plain.produce(context);
        }

        @Override
        public void dispose(T bean) {
            plain.dispose(bean);
        }

        @Override
        public Set<InjectionPoint> getInjectionPoints() {
            return plain.getInjectionPoints();
        }
    }
}
