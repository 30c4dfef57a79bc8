package io.parley.internal.binding;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes collections, arrays and maps apart, and makes them. */
final class Containers {
    private static final List<Class<?>> USUAL = List.of(
            ArrayList.class, LinkedHashSet.class, TreeSet.class, LinkedList.class, LinkedHashMap.class, TreeMap.class);

    private Containers() {}

    /** The items of a collection or an array. */
    static Collection<?> of(Object container) {
        return container instanceof Collection<?> collection
                ? collection
                : IntStream.range(0, Array.getLength(container))
                        .mapToObj(i -> Array.get(container, i))
                        .toList();
    }

    /** How many values there are in a container, a single value or null. */
    static int count(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.size();
        }
        if (value instanceof Collection<?> collection) {
            return collection.size();
        }
        return value == null ? 0 : value.getClass().isArray() ? Array.getLength(value) : 1;
    }

    /** A collection or an array of these items. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    static Object collect(JavaType type, List<@Nullable Object> items) {
        if (type.raw().isArray()) {
            Object array = Array.newInstance(type.item().raw(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, items.get(i));
            }
            return array;
        }
        Collection collection =
                type.is(EnumSet.class) ? EnumSet.noneOf((Class) type.item().raw()) : (Collection) empty(type.raw());
        collection.addAll(items);
        return collection;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static Map<@Nullable Object, @Nullable Object> newMap(JavaType type) {
        return type.is(EnumMap.class) ? new EnumMap(type.argument(Map.class, 0).raw()) : (Map) empty(type.raw());
    }

    private static Object empty(Class<?> type) {
        for (Class<?> usual : USUAL) {
            if (Modifier.isAbstract(type.getModifiers()) && type.isAssignableFrom(usual)) {
                return Reflection.create(usual);
            }
        }
        return Reflection.create(type);
    }
}
