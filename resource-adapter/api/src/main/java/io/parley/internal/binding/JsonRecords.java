package io.parley.internal.binding;

import io.parley.internal.binding.JsonClass.Input;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.bind.JsonbException;
import jakarta.json.bind.annotation.JsonbCreator;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbNumberFormat;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeDeserializer;
import jakarta.json.bind.config.PropertyVisibilityStrategy;
import jakarta.json.bind.serializer.DeserializationContext;
import jakarta.json.bind.serializer.JsonbDeserializer;
import jakarta.json.stream.JsonParser;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hooks for the records that Yasson cannot bind by itself: those that are not public, or have more constructors. */
final class JsonRecords implements JsonbDeserializer<Record>, PropertyVisibilityStrategy {
    @Override
    public Record deserialize(JsonParser parser, DeserializationContext context, Type wanted) {
        JavaType type = JavaType.of(Object.class).resolve(wanted);
        JsonObject object = parser.getObject();
        JsonClass shape = JsonClass.of(type.raw());
        if (isCustomized(type.raw())) {
            if (shape.needsHelp()) {
                throw new JsonbException(type.raw().getName() + " has formats, adapters or a creator, so it must be"
                        + " public, and have one constructor or a @JsonbCreator.");
            }
            return JsonBinding.using(type.raw(), false, mapper -> mapper.fromJson(object.toString(), wanted));
        }
        Map<String, @Nullable Object> values = new HashMap<>();
        for (Input input : shape.inputs().values()) {
            String json = object.getOrDefault(input.name(), JsonValue.NULL).toString();
            Type component = type.resolve(input.type()).reflected();
            values.put(
                    input.javaName(), JsonBinding.using(type.raw(), true, mapper -> mapper.fromJson(json, component)));
        }
        return (Record) Reflection.createRecord(type.raw().getName(), type.raw(), values);
    }

    @Override
    public boolean isVisible(Field field) {
        return Modifier.isPublic(field.getModifiers()) && field.trySetAccessible();
    }

    @Override
    public boolean isVisible(Method method) {
        return Modifier.isPublic(method.getModifiers()) && method.trySetAccessible();
    }

    private static boolean isCustomized(Class<?> type) {
        return Stream.<AnnotatedElement[]>of(
                        new AnnotatedElement[] {type, type.getPackage()},
                        type.getDeclaredFields(),
                        type.getDeclaredConstructors(),
                        type.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .anyMatch(member -> Stream.of(
                                JsonbCreator.class,
                                JsonbDateFormat.class,
                                JsonbNumberFormat.class,
                                JsonbTypeAdapter.class,
                                JsonbTypeDeserializer.class)
                        .anyMatch(member::isAnnotationPresent));
    }
}
