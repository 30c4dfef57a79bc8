package io.parley.internal.binding;

import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The field, getter and setter that share a name, of any visibility. It has at least one of them. */
record Property(
        String name,
        @Nullable Field field,
        @Nullable Method getter,
        @Nullable Method setter) {
    private static final Pattern ACCESSOR = Pattern.compile("(get|is|set)(.+)");

    /** The properties of a class and its superclasses. Those of a record are its components, in order. */
    static List<Property> of(Class<?> type) {
        Map<String, Property> found = new LinkedHashMap<>();
        fields(type).forEach(field -> found.put(field.getName(), new Property(field.getName(), field, null, null)));
        if (type.isRecord()) {
            return Arrays.stream(type.getRecordComponents())
                    .map(component -> Objects.requireNonNull(found.get(component.getName()))
                            .with(accessible(component.getAccessor())))
                    .toList();
        }
        Stream.concat(
                        Arrays.stream(type.getMethods()).filter(Method::isDefault),
                        Reflection.lineage(type).stream().flatMap(each -> Arrays.stream(each.getDeclaredMethods())))
                .filter(method -> !Modifier.isStatic(method.getModifiers()) && !method.isSynthetic())
                .sorted((one, other) -> one.getParameterCount() - other.getParameterCount())
                .forEach(method -> {
                    String name = nameOf(method);
                    if (name != null) {
                        Property known = found.getOrDefault(name, new Property(name, null, null, null));
                        found.put(name, known.with(accessible(method)));
                    }
                });
        return List.copyOf(found.values());
    }

    /** The fields that each instance of the class has. */
    static List<Field> fields(Class<?> type) {
        var fields = new ArrayList<Field>();
        for (Class<?> each : Reflection.lineage(type)) {
            for (Field field : each.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    fields.add(accessible(field));
                }
            }
        }
        return fields;
    }

    Property fieldAlone() {
        return new Property(name, field, null, null);
    }

    /** The members that it has. */
    Stream<AccessibleObject> members() {
        return Stream.<AccessibleObject>of(getter, setter, field).filter(Objects::nonNull);
    }

    <A extends Annotation> @Nullable A annotation(Class<A> kind) {
        return members()
                .map(member -> member.getAnnotation(kind))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    boolean has(Class<? extends Annotation> kind) {
        return annotation(kind) != null;
    }

    Type type() {
        if (getter != null) {
            return getter.getGenericReturnType();
        }
        return setter != null
                ? setter.getGenericParameterTypes()[0]
                : Objects.requireNonNull(field).getGenericType();
    }

    @Nullable
    Object get(Object owner) {
        try {
            return getter != null
                    ? getter.invoke(owner)
                    : Objects.requireNonNull(field).get(owner);
        } catch (ReflectiveOperationException e) {
            throw failure(owner, "read", e);
        }
    }

    void set(Object owner, @Nullable Object value) {
        try {
            if (setter != null) {
                setter.invoke(owner, value);
            } else if (field != null) {
                field.set(owner, value);
            } else {
                throw MisfitException.unsettable(nameIn(owner));
            }
        } catch (ReflectiveOperationException e) {
            throw failure(owner, "set", e);
        }
    }

    String nameIn(Object owner) {
        return owner.getClass().getName() + "." + name;
    }

    private MisfitException failure(Object owner, String action, ReflectiveOperationException e) {
        Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
        return new MisfitException(nameIn(owner), "could not be " + action + ": " + cause, cause);
    }

    private Property with(Method method) {
        if (method.getParameterCount() == 0) {
            return replaces(method, getter) ? new Property(name, field, method, setter) : this;
        }
        boolean overload = setter != null && !method.getGenericParameterTypes()[0].equals(type());
        boolean better = setter != null && !setter.getGenericParameterTypes()[0].equals(type());
        return !overload && (better || replaces(method, setter)) ? new Property(name, field, getter, method) : this;
    }

    /** A method that overrides another leaves the annotations of that one in force, unless it has its own. */
    private static boolean replaces(Method method, @Nullable Method earlier) {
        return earlier == null || earlier.getAnnotations().length == 0 || method.getAnnotations().length > 0;
    }

    private static @Nullable String nameOf(Method method) {
        Matcher accessor = ACCESSOR.matcher(method.getName());
        if (!accessor.matches()) {
            return null;
        }
        boolean fits = accessor.group(1).equals("set")
                ? method.getParameterCount() == 1
                : method.getParameterCount() == 0 && method.getReturnType() != void.class;
        String name = accessor.group(2);
        boolean acronym =
                name.length() > 1 && Character.isUpperCase(name.charAt(0)) && Character.isUpperCase(name.charAt(1));
        return !fits ? null : acronym ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    private static <T extends AccessibleObject> T accessible(T member) {
        member.trySetAccessible();
        return member;
    }
}
