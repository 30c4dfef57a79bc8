package io.parley.engine.store.jdbc;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes a record that has one column for each of its components, in their order. */
public final class RecordColumns<T extends Record> {
    private static final Map<Class<?>, Function<Row, @Nullable Object>> READERS = Map.of(
            String.class, Row::textOrNull,
            int.class, Row::integer,
            long.class, Row::number,
            boolean.class, Row::flag,
            UUID.class, Row::uuidOrNull);

    private interface Reflection<R extends @Nullable Object> {
        R call() throws ReflectiveOperationException;
    }

    private final Constructor<T> constructor;
    private final List<Method> accessors;
    private final List<Function<Row, @Nullable Object>> readers;

    public RecordColumns(Class<T> type) {
        accessors = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getAccessor)
                .toList();
        Class<?>[] types = accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new);
        constructor = reflect(() -> type.getConstructor(types));
        readers = Stream.of(types).map(RecordColumns::reader).toList();
    }

    public T read(Row row) {
        Object[] values = readers.stream().map(reader -> reader.apply(row)).toArray();
        return reflect(() -> constructor.newInstance(values));
    }

    public @Nullable Object[] values(T value) {
        return accessors.stream()
                .map(accessor -> reflect(() -> accessor.invoke(value)))
                .toArray();
    }

    @SuppressWarnings("unchecked") // The type is an enum, but the compiler cannot be told which.
    private static Function<Row, @Nullable Object> reader(Class<?> type) {
        return type.isEnum()
                ? row -> row.constant(type.asSubclass(Enum.class))
                : Objects.requireNonNull(READERS.get(type), () -> "no column holds a " + type);
    }

    private static <R extends @Nullable Object> R reflect(Reflection<R> step) {
        try {
            return step.call();
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(e);
        }
    }
}
