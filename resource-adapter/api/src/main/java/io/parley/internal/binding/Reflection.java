package io.parley.internal.binding;

import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks at classes, and makes their instances. */
final class Reflection {
    private Reflection() {}

    static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    /** The class and its superclasses below Object, the highest first. */
    static List<Class<?>> lineage(Class<?> type) {
        var lineage = new ArrayList<Class<?>>();
        for (Class<?> each = type; each != null && each != Object.class; each = each.getSuperclass()) {
            lineage.add(0, each);
        }
        return lineage;
    }

    /** The annotation of the class, or else that of its package. */
    static <A extends Annotation> @Nullable A setting(Class<?> type, Class<A> kind) {
        A own = type.getAnnotation(kind);
        return own != null || type.getPackage() == null
                ? own
                : type.getPackage().getAnnotation(kind);
    }

    static <T> T create(Class<T> type) {
        return construct(type.getName(), type, new Class<?>[0], new Object[0]);
    }

    /** A record with these components. Those that are not given are null or zero. */
    static Object createRecord(String field, Class<?> type, Map<String, @Nullable Object> values) {
        RecordComponent[] components = type.getRecordComponents();
        @Nullable Object[] arguments = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            Object unset = Array.get(Array.newInstance(components[i].getType(), 1), 0);
            arguments[i] = values.getOrDefault(components[i].getName(), unset);
        }
        Class<?>[] types =
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        return construct(field, type, types, arguments);
    }

    private static <T> T construct(String field, Class<T> type, Class<?>[] types, @Nullable Object[] arguments) {
        try {
            Constructor<T> constructor = type.getDeclaredConstructor(types);
            constructor.trySetAccessible();
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw new MisfitException(field, "was refused by its constructor: " + e.getCause(), e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new MisfitException(field, "cannot be constructed: " + e, e);
        }
    }
}
