package io.parley;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbException;
import java.io.Reader;
import java.util.function.Function;

/** Objects to JSON and back. */
final class JsonBinding {
    // A Jsonb remembers every class that it has seen. One per class goes when the application is undeployed.
    private static final ClassValue<Jsonb> MAPPERS = new ClassValue<>() {
        @Override
        protected Jsonb computeValue(Class<?> type) {
            return JsonbBuilder.create();
        }
    };

    private JsonBinding() {}

    static String write(Object value) {
        try {
            return using(value.getClass(), mapper -> mapper.toJson(value));
        } catch (JsonbException e) {
            throw new BrokerException(
                    8430, "A " + value.getClass().getName() + " could not be written as JSON: " + e.getMessage(), e);
        }
    }

    static <T> T read(Reader text, Class<T> type) {
        try {
            T value = using(type, mapper -> mapper.fromJson(new ShallowJson(text), type));
            if (value == null) {
                throw new JsonbException("it is null");
            }
            return value;
        } catch (JsonbException e) {
            throw new BrokerException("The body is not the JSON of a " + type.getName() + ": " + e.getMessage(), e);
        }
    }

    private static <T> T using(Class<?> type, Function<Jsonb, T> use) {
        if (type.getClassLoader() != null) {
            return use.apply(MAPPERS.get(type));
        }
        // The JDK's lists and maps never go, and would keep the classes of their elements alive.
        try (Jsonb mapper = JsonbBuilder.create()) {
            return use.apply(mapper);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new JsonbException("The JSON mapper could not be closed", e);
        }
    }
}
