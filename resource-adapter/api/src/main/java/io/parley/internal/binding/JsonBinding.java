package io.parley.internal.binding;

import io.parley.BrokerException;
import jakarta.json.JsonValue;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.JsonbException;
import java.util.Locale;
import java.util.function.Function;

/** Objects to JSON and back. */
public final class JsonBinding {
    // A Jsonb remembers every class that it has seen, so each class has its own.
    private static final PerClass<Jsonb> MAPPERS = new PerClass<>(type -> newMapper(false));
    private static final PerClass<Jsonb> HELPED_MAPPERS = new PerClass<>(type -> newMapper(true));

    private JsonBinding() {}

    /** The JSON of an object, with all its state. */
    public static String write(Object value) {
        try {
            boolean helped = JsonState.check(value);
            return using(value.getClass(), helped, mapper -> mapper.toJson(value));
        } catch (JsonbException | MisfitException e) {
            throw new BrokerException(
                    8430, "A " + value.getClass().getName() + " could not be written as JSON: " + e.getMessage(), e);
        }
    }

    /** The object that a JSON text describes. */
    public static <T> T read(String text, Class<T> type) {
        try {
            JsonValue tree = JsonTree.parse(text);
            boolean helped = JsonFit.check(tree, type);
            T value = using(type, helped, mapper -> mapper.fromJson(text, type));
            if (value == null) {
                throw new JsonbException("it is null");
            }
            return value;
        } catch (JsonbException | MisfitException e) {
            throw new BrokerException("The body is not the JSON of a " + type.getName() + ": " + e.getMessage(), e);
        }
    }

    /** @param helped whether there are records that need {@link JsonRecords} */
    static <T> T using(Class<?> type, boolean helped, Function<Jsonb, T> use) {
        if (!Reflection.isOfJdk(type)) {
            return use.apply((helped ? HELPED_MAPPERS : MAPPERS).get(type));
        }
        try (Jsonb mapper = newMapper(helped)) {
            return use.apply(mapper);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new JsonbException("The JSON mapper could not be closed", e);
        }
    }

    private static Jsonb newMapper(boolean helped) {
        JsonbConfig config = new JsonbConfig().withLocale(Locale.ROOT);
        if (helped) {
            var records = new JsonRecords();
            config.withDeserializers(records).withPropertyVisibilityStrategy(records);
        }
        return JsonbBuilder.create(config);
    }
}
