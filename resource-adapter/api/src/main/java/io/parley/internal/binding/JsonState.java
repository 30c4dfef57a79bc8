package io.parley.internal.binding;

import jakarta.json.JsonValue;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeSerializer;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.MonthDay;
import java.time.Year;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.UUID;
import javax.xml.datatype.XMLGregorianCalendar;
import org.jspecify.annotations.Nullable;

/** Goes through all that JSON Binding is about to write, and refuses an object of which it would drop something. */
final class JsonState {
    private static final List<Class<?>> WRITTEN_WHOLE = List.of(
            String.class,
            Number.class,
            Boolean.class,
            Character.class,
            Enum.class,
            UUID.class,
            Temporal.class,
            TemporalAmount.class,
            MonthDay.class,
            ZoneId.class,
            Date.class,
            Calendar.class,
            TimeZone.class,
            XMLGregorianCalendar.class,
            URI.class,
            URL.class,
            Path.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            JsonValue.class);

    private boolean needsHelp;

    private JsonState() {}

    /** Returns whether the value holds a record that needs {@link JsonRecords}. */
    static boolean check(Object value) {
        var state = new JsonState();
        state.visit(value, 1);
        return state.needsHelp;
    }

    private void visit(@Nullable Object value, int depth) {
        if (value == null || isWrittenWhole(value)) {
            return;
        }
        if (depth > JsonTree.MAX_DEPTH) {
            throw JsonTree.tooDeep();
        }
        if (value instanceof Optional<?> optional) {
            visit(optional.orElse(null), depth);
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, each) -> {
                visit(key, depth + 1);
                visit(each, depth + 1);
            });
        } else if (value instanceof Collection<?> || value instanceof Object[]) {
            Containers.of(value).forEach(item -> visit(item, depth + 1));
        } else if (!value.getClass().isArray()) {
            visitObject(value, depth);
        }
    }

    private void visitObject(Object value, int depth) {
        Class<?> type = value.getClass();
        JsonClass shape = JsonClass.of(type);
        needsHelp |= shape.needsHelp();
        for (Property property : shape.written()) {
            if (!property.has(JsonbTypeAdapter.class) && !property.has(JsonbTypeSerializer.class)) {
                visit(property.get(value), depth + 1);
            }
        }
        shape.state()
                .check(
                        value,
                        original -> JsonBinding.using(
                                type, needsHelp, mapper -> mapper.fromJson(mapper.toJson(original), type)));
    }

    private static boolean isWrittenWhole(Object value) {
        for (Class<?> whole : WRITTEN_WHOLE) {
            if (whole.isInstance(value)) {
                return !(value instanceof Year);
            }
        }
        return isConverted(value.getClass());
    }

    /** Whether the class, or one of its supertypes, has code of its own to write it. */
    private static boolean isConverted(@Nullable Class<?> type) {
        return type != null
                && !Reflection.isOfJdk(type)
                && (type.isAnnotationPresent(JsonbTypeAdapter.class)
                        || type.isAnnotationPresent(JsonbTypeSerializer.class)
                        || isConverted(type.getSuperclass())
                        || List.of(type.getInterfaces()).stream().anyMatch(JsonState::isConverted));
    }
}
