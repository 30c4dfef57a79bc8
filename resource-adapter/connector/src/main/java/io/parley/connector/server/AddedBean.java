package io.parley.connector.server;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.PassivationCapable;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A bean that lies in the archive of the class {@code home}. One made by a configurator would land in the extension's
 * archive whatever its class, where not everything looks.
 */
public record AddedBean<T>(Class<?> home, Class<T> type, Annotation qualifier, Supplier<T> instance)
        implements Bean<T>, PassivationCapable {
    @Override
    public String getId() {
        return type.getName() + " in " + home.getName();
    }

    @Override
    public Class<?> getBeanClass() {
        return home;
    }

    @Override
    public T create(CreationalContext<T> context) {
        return instance.get();
    }

    @Override
    public void destroy(T created, CreationalContext<T> context) {
        context.release();
    }

    @Override
    public Set<Type> getTypes() {
        return Set.of(type, Object.class);
    }

    @Override
    public Set<Annotation> getQualifiers() {
        return Set.of(qualifier, Any.Literal.INSTANCE);
    }

    @Override
    public Class<? extends Annotation> getScope() {
        return Dependent.class;
    }

    @Override
    public @Nullable String getName() {
        return null;
    }

    @Override
    public Set<InjectionPoint> getInjectionPoints() {
        return Set.of();
    }

    @Override
    public Set<Class<? extends Annotation>> getStereotypes() {
        return Set.of();
    }

    @Override
    public boolean isAlternative() {
        return false;
    }
}
