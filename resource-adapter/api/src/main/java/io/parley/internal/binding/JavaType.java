package io.parley.internal.binding;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class with its type arguments, as far as they are known. An array's argument is the type of its items. */
record JavaType(Class<?> raw, List<JavaType> arguments) implements ParameterizedType {
    static JavaType of(Class<?> raw) {
        return new JavaType(raw, raw.isArray() ? List.of(of(raw.getComponentType())) : List.of());
    }

    /** What a type that is written in this class, or in one of its supertypes, stands for. */
    JavaType resolve(Type type) {
        if (type instanceof ParameterizedType generic) {
            return new JavaType(
                    (Class<?>) generic.getRawType(),
                    Arrays.stream(generic.getActualTypeArguments())
                            .map(this::resolve)
                            .toList());
        }
        if (type instanceof GenericArrayType array) {
            JavaType item = resolve(array.getGenericComponentType());
            return new JavaType(item.raw.arrayType(), List.of(item));
        }
        if (type instanceof WildcardType wildcard) {
            return resolve(wildcard.getUpperBounds()[0]);
        }
        if (type instanceof TypeVariable<?> variable) {
            return variable.getGenericDeclaration() instanceof Class<?> owner
                    ? argument(owner, List.of(owner.getTypeParameters()).indexOf(variable))
                    : of(Object.class);
        }
        return of((Class<?>) type);
    }

    /** An argument that this type gives to a supertype, or Object if it gives none. */
    JavaType argument(Class<?> supertype, int index) {
        if (raw == supertype) {
            return arguments.isEmpty() ? of(Object.class) : arguments.get(index);
        }
        return Stream.concat(Stream.ofNullable(raw.getGenericSuperclass()), Arrays.stream(raw.getGenericInterfaces()))
                .map(this::resolve)
                .filter(parent -> parent.is(supertype))
                .findFirst()
                .map(parent -> parent.argument(supertype, index))
                .orElse(of(Object.class));
    }

    boolean is(Class<?> supertype) {
        return supertype.isAssignableFrom(boxed());
    }

    Class<?> boxed() {
        return raw.isPrimitive() ? MethodType.methodType(raw).wrap().returnType() : raw;
    }

    /** Whether it is a collection or an array. */
    boolean hasItems() {
        return raw.isArray() || is(Collection.class);
    }

    JavaType item() {
        return raw.isArray() ? arguments.get(0) : argument(Collection.class, 0);
    }

    /** The form in which libraries take it. */
    Type reflected() {
        return arguments.isEmpty() || raw.isArray() ? raw : this;
    }

    @Override
    public Type getRawType() {
        return raw;
    }

    @Override
    public Type[] getActualTypeArguments() {
        return arguments.stream().map(JavaType::reflected).toArray(Type[]::new);
    }

    @Override
    public @Nullable Type getOwnerType() {
        return raw.getDeclaringClass();
    }
}
