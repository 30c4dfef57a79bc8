package io.parley.internal.binding;

import java.util.function.Function;

/** A cache whose entries go with their classes, so that an undeployed application is not kept alive. */
final class PerClass<T> {
    private final Function<Class<?>, T> compute;
    private final ClassValue<T> values = new ClassValue<>() {
        @Override
        protected T computeValue(Class<?> type) {
            return compute.apply(type);
        }
    };

    PerClass(Function<Class<?>, T> compute) {
        this.compute = compute;
    }

    T get(Class<?> type) {
        // The JDK's classes never go, and would keep Parley's own alive.
        return Reflection.isOfJdk(type) ? compute.apply(type) : values.get(type);
    }
}
