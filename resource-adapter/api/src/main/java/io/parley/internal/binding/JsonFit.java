package io.parley.internal.binding;

import io.parley.internal.binding.JsonClass.Input;
import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbNumberFormat;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeDeserializer;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Holds JSON against a class, and refuses it where JSON Binding would make up a value. */
final class JsonFit {
    private static final Map<Class<?>, Class<?>> OPTIONAL_NUMBERS = Map.of(
            OptionalInt.class, Integer.class, OptionalLong.class, Long.class, OptionalDouble.class, Double.class);

    /** Where a value is, and the formats that its property or class has asked for. */
    private record Place(
            String path,
            @Nullable JsonbNumberFormat numbers,
            @Nullable JsonbDateFormat dates) {
        Place then(String step) {
            return new Place(path + step, numbers, dates);
        }
    }

    private boolean needsHelp;

    private JsonFit() {}

    /** Returns whether the JSON holds a record that needs {@link JsonRecords}. */
    static boolean check(JsonValue json, Class<?> type) {
        var fit = new JsonFit();
        fit.visit(json, JavaType.of(type), new Place("$", null, null));
        return fit.needsHelp;
    }

    private void visit(JsonValue json, JavaType type, Place place) {
        Class<?> raw = type.raw();
        JsonbTypeAdapter adapter = raw.getAnnotation(JsonbTypeAdapter.class);
        Class<?> optionalNumber = OPTIONAL_NUMBERS.get(raw);
        if (json.getValueType() == JsonValue.ValueType.NULL) {
            if (raw.isPrimitive()) {
                throw MisfitException.missing(place.path, raw);
            }
        } else if (raw == Object.class
                || type.is(JsonValue.class)
                || raw.isAnnotationPresent(JsonbTypeDeserializer.class)) {
            return;
        } else if (adapter != null) {
            visit(json, adapted(adapter), place);
        } else if (raw == Optional.class) {
            visit(json, type.argument(Optional.class, 0), place);
        } else if (optionalNumber != null) {
            visit(json, JavaType.of(optionalNumber), place);
        } else if (!(json instanceof JsonStructure)) {
            visitScalar(json, type, place);
        } else if (type.is(Map.class)) {
            visitMap(json, type.argument(Map.class, 0), type.argument(Map.class, 1), place);
        } else if (json instanceof JsonArray array && type.hasItems()) {
            JavaType item = type.item();
            Place items = raw.isArray() ? place : new Place(place.path, null, null);
            for (int i = 0; i < array.size(); i++) {
                visit(array.get(i), item, items.then("[" + i + "]"));
            }
        } else if (json instanceof JsonObject object && !type.hasItems() && !Reflection.isOfJdk(raw) && !raw.isEnum()) {
            visitObject(object, subtype(object, type, place), place);
        } else if (!raw.isInterface() || type.hasItems()) {
            throw MisfitException.value(place.path, json.toString(), "a value of the type " + raw.getSimpleName());
        }
    }

    private static void visitScalar(JsonValue json, JavaType type, Place place) {
        String text = json instanceof JsonString string ? string.getString() : json.toString();
        // Yasson reads an int or a long without its format, unless it is a string.
        boolean direct = json instanceof JsonNumber && (type.is(Integer.class) || type.is(Long.class));
        if (place.numbers != null && type.is(Number.class) && !direct) {
            JsonScalars.checkFormatted(place.path, type, text, place.numbers);
        } else if (json instanceof JsonNumber number && type.is(Number.class)) {
            JsonScalars.checkNumber(place.path, type, number.bigDecimalValue());
        } else if (place.dates != null && JsonScalars.isDate(type)) {
            JsonScalars.checkDate(place.path, text, place.dates);
        } else {
            JsonScalars.checkText(place.path, type, text);
        }
    }

    /** A map whose keys are not text is a list of pairs. */
    private void visitMap(JsonValue json, JavaType keys, JavaType values, Place place) {
        if (json instanceof JsonObject object) {
            object.forEach((key, value) -> {
                if (keys.raw() != Object.class && (Reflection.isOfJdk(keys.raw()) || keys.is(Enum.class))) {
                    JsonScalars.checkText(place.path + " has a key that", keys, key);
                }
                visit(value, values, place.then("." + key));
            });
            return;
        }
        for (JsonValue each : json.asJsonArray()) {
            if (!(each instanceof JsonObject pair) || !pair.containsKey("key")) {
                throw MisfitException.value(place.path, json.toString(), "a map");
            }
            visit(pair.getOrDefault("key", JsonValue.NULL), keys, place.then("[].key"));
            visit(pair.getOrDefault("value", JsonValue.NULL), values, place.then("[].value"));
        }
    }

    private void visitObject(JsonObject object, JavaType type, Place place) {
        JsonClass shape = JsonClass.of(type.raw());
        // Yasson does not see what the type variable of a component stands for.
        needsHelp |=
                shape.needsHelp() || (type.raw().isRecord() && !type.arguments().isEmpty());
        shape.inputs().forEach((name, input) -> {
            JsonValue json = object.getOrDefault(name, JsonValue.NULL);
            JavaType wanted = type.resolve(input.type());
            var inner = new Place(
                    place.path + "." + name,
                    format(input, type, JsonbNumberFormat.class),
                    format(input, type, JsonbDateFormat.class));
            JsonbTypeAdapter adapter = input.annotation(JsonbTypeAdapter.class);
            if (!object.containsKey(name)
                    || (adapter == null && input.annotation(JsonbTypeDeserializer.class) == null)) {
                visit(json, wanted, inner);
            } else if (adapter != null) {
                visit(json, adapted(adapter), inner);
            }
        });
        List<String> unsettable =
                shape.unsettable().stream().filter(object::containsKey).toList();
        if (!unsettable.isEmpty()) {
            checkFollowFromTheRest(unsettable, object, type, place);
        }
    }

    /** A field that takes no value is right only if it comes to that value anyway, as a constant or a total does. */
    private void checkFollowFromTheRest(List<String> names, JsonObject object, JavaType type, Place place) {
        JsonObject again = JsonTree.parse(JsonBinding.using(
                        type.raw(),
                        needsHelp,
                        mapper -> mapper.toJson(mapper.fromJson(object.toString(), type.reflected()))))
                .asJsonObject();
        for (String name : names) {
            if (!again.getOrDefault(name, JsonValue.NULL).equals(object.get(name))) {
                throw MisfitException.unsettable(place.path + "." + name);
            }
        }
    }

    private static JavaType subtype(JsonObject object, JavaType type, Place place) {
        JsonbTypeInfo info = type.raw().getDeclaredAnnotation(JsonbTypeInfo.class);
        String key = info == null || info.key().isEmpty() ? JsonbTypeInfo.DEFAULT_KEY_NAME : info.key();
        if (info == null || !(object.get(key) instanceof JsonString alias)) {
            return type;
        }
        for (JsonbSubtype each : info.value()) {
            if (each.alias().equals(alias.getString())) {
                return each.type() == type.raw() ? type : subtype(object, JavaType.of(each.type()), place);
            }
        }
        throw MisfitException.value(
                place.path + "." + key,
                alias.getString(),
                "a subtype of " + type.raw().getSimpleName());
    }

    private static JavaType adapted(JsonbTypeAdapter adapter) {
        return JavaType.of(adapter.value()).argument(JsonbAdapter.class, 1);
    }

    private static <A extends Annotation> @Nullable A format(Input input, JavaType owner, Class<A> kind) {
        A format = input.annotation(kind);
        for (Class<?> each = owner.raw(); format == null && each != null; each = each.getSuperclass()) {
            format = Reflection.setting(each, kind);
        }
        return format;
    }
}
