package io.parley.internal.binding;

import jakarta.json.bind.annotation.JsonbCreator;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.json.bind.annotation.JsonbVisibility;
import jakarta.json.bind.config.PropertyVisibilityStrategy;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What JSON Binding reads and writes of a class, by the rules of its specification. */
final class JsonClass {
    private static final PerClass<JsonClass> ALL = new PerClass<>(JsonClass::new);

    /** A value that a field, a setter or a parameter takes, and where its annotations are. */
    record Input(String javaName, Type type, List<AnnotatedElement> annotated) {
        String name() {
            JsonbProperty renamed = annotation(JsonbProperty.class);
            return renamed == null || renamed.value().isEmpty() ? javaName : renamed.value();
        }

        <A extends Annotation> @Nullable A annotation(Class<A> kind) {
            return annotated.stream()
                    .map(each -> each.getAnnotation(kind))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
    }

    private final Map<String, Input> inputs = new LinkedHashMap<>();
    private final List<Property> written = new ArrayList<>();
    private final List<String> unsettable = new ArrayList<>();
    private final DroppedStateCheck state;
    private final boolean needsHelp;

    private JsonClass(Class<?> type) {
        Executable creator = creator(type);
        List<Input> parameters = creator == null ? List.of() : parameters(creator);
        parameters.forEach(input -> inputs.put(input.name(), input));
        List<Property> properties = Property.of(type);
        for (Property property : properties) {
            if (isWritten(property)) {
                written.add(property);
            }
            if (type.isRecord() ? creator == null && !isTransient(property) : isSettable(property)) {
                Input input = input(property);
                inputs.putIfAbsent(input.name(), input);
            }
        }
        for (Property property : properties) {
            String name =
                    new Input(property.name(), property.type(), annotated(property.getter(), property.field())).name();
            if (property.field() != null
                    && !isTransient(property)
                    && !isSettable(property)
                    && !inputs.containsKey(name)) {
                unsettable.add(name);
            }
        }
        state = new DroppedStateCheck(
                type,
                written,
                field -> properties.stream()
                        .anyMatch(property -> field.equals(property.field()) && property.has(JsonbTransient.class)));
        needsHelp = type.isRecord() && (!Modifier.isPublic(type.getModifiers()) || (creator == null && !isPlain(type)));
    }

    static JsonClass of(Class<?> type) {
        return ALL.get(type);
    }

    /** By their names in JSON. */
    Map<String, Input> inputs() {
        return inputs;
    }

    List<Property> written() {
        return written;
    }

    /** The names in JSON of the fields that take no value from it. */
    List<String> unsettable() {
        return unsettable;
    }

    DroppedStateCheck state() {
        return state;
    }

    /** Whether it is a record that needs {@link JsonRecords}. */
    boolean needsHelp() {
        return needsHelp;
    }

    /** Whether a record has only one constructor, which names the components as they are named in JSON. */
    private boolean isPlain(Class<?> type) {
        Executable[] constructors = type.getDeclaredConstructors();
        return constructors.length == 1
                && parameters(constructors[0]).stream()
                        .map(Input::name)
                        .toList()
                        .containsAll(inputs.keySet());
    }

    private static Input input(Property property) {
        Method setter = property.setter();
        Field field = property.field();
        Type type = setter != null
                ? setter.getGenericParameterTypes()[0]
                : Objects.requireNonNull(field).getGenericType();
        return new Input(property.name(), type, annotated(setter, field));
    }

    private static List<AnnotatedElement> annotated(@Nullable Method accessor, @Nullable Field field) {
        return Stream.<AnnotatedElement>of(accessor, field)
                .filter(Objects::nonNull)
                .toList();
    }

    private static @Nullable Executable creator(Class<?> type) {
        List<Executable> candidates = new ArrayList<>(List.of(type.getDeclaredConstructors()));
        candidates.addAll(List.of(type.getDeclaredMethods()));
        return Stream.concat(
                        candidates.stream().filter(each -> each.isAnnotationPresent(JsonbCreator.class)),
                        candidates.stream().filter(each -> beanNames(each) != null))
                .findFirst()
                .orElse(null);
    }

    private static List<Input> parameters(Executable creator) {
        String[] names = creator.isAnnotationPresent(JsonbCreator.class) ? null : beanNames(creator);
        var inputs = new ArrayList<Input>();
        for (Parameter each : creator.getParameters()) {
            String name = names == null ? each.getName() : names[inputs.size()];
            inputs.add(new Input(name, each.getParameterizedType(), List.of(each)));
        }
        return inputs;
    }

    /** The names in a ConstructorProperties, whose module a small JVM may lack. */
    private static String @Nullable [] beanNames(Executable creator) {
        return Arrays.stream(creator.getAnnotations())
                .filter(each -> each.annotationType().getName().equals("java.beans.ConstructorProperties"))
                .map(each -> ((java.beans.ConstructorProperties) each).value())
                .findFirst()
                .orElse(null);
    }

    private static boolean isTransient(Property property) {
        Field field = property.field();
        return property.has(JsonbTransient.class) || (field != null && Modifier.isTransient(field.getModifiers()));
    }

    private static boolean isWritten(Property property) {
        return isUsed(property.getter(), property.field(), true);
    }

    private static boolean isSettable(Property property) {
        Field field = property.field();
        return isUsed(property.setter(), field, field != null && !Modifier.isFinal(field.getModifiers()));
    }

    private static boolean isUsed(@Nullable Method accessor, @Nullable Field field, boolean fieldWouldDo) {
        if ((field != null && Modifier.isTransient(field.getModifiers()))
                || annotated(accessor, field).stream()
                        .anyMatch(each -> each.isAnnotationPresent(JsonbTransient.class))) {
            return false;
        }
        Class<?> owner = field != null
                ? field.getDeclaringClass()
                : accessor != null ? accessor.getDeclaringClass() : Object.class;
        JsonbVisibility custom = Reflection.setting(owner, JsonbVisibility.class);
        if (custom != null) {
            PropertyVisibilityStrategy strategy = Reflection.create(custom.value());
            return (accessor != null && strategy.isVisible(accessor))
                    || (field != null && fieldWouldDo && strategy.isVisible(field));
        }
        return accessor != null
                ? Modifier.isPublic(accessor.getModifiers())
                : field != null && fieldWouldDo && Modifier.isPublic(field.getModifiers());
    }
}
