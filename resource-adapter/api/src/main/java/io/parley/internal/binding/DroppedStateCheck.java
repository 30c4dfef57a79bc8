package io.parley.internal.binding;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an object of which a format would drop something. Most classes write each field under its name. Where one
 * does not, the object is written and read back, to see whether the field follows from the others.
 */
final class DroppedStateCheck {
    private final Class<?> type;
    private final List<Property> written;
    private final List<Property> backed;
    private final List<Property> unwritten;
    private volatile @Nullable List<Property> initialized;

    /** @param leftOut the fields that the class has asked the format to leave out */
    DroppedStateCheck(Class<?> type, List<Property> written, Predicate<Field> leftOut) {
        this.type = type;
        this.written = written;
        this.backed = written.stream()
                .filter(property -> property.field() != null)
                .map(Property::fieldAlone)
                .toList();
        this.unwritten = Property.fields(type).stream()
                // The JDK makes a field transient in order to serialize it by hand.
                .filter(field ->
                        !Modifier.isTransient(field.getModifiers()) || Reflection.isOfJdk(field.getDeclaringClass()))
                .filter(field -> !leftOut.test(field))
                .map(field -> new Property(field.getName(), field, null, null))
                .filter(property -> !backed.contains(property))
                .toList();
    }

    /** The fields that are not written under their own names. */
    List<Property> unwritten() {
        return unwritten;
    }

    void check(Object value, UnaryOperator<Object> readBack) {
        List<Property> hidden =
                unwritten.stream().filter(field -> !isCarried(field, value)).toList();
        List<Property> sparse = type.isRecord() || Reflection.isOfJdk(type)
                ? List.of()
                : backed.stream().filter(field -> hasGaps(field, value)).toList();
        if (hidden.isEmpty() && sparse.isEmpty()) {
            return;
        }
        Object copy = written.isEmpty() ? null : attempt(readBack, value);
        for (Property field : hidden) {
            if (copy == null || !isSame(field.get(value), field.get(copy))) {
                throw new MisfitException(
                        field.nameIn(value),
                        "would be dropped; make it public, give it a getter and a setter, or use a record. If it is"
                                + " not meant to be sent, make it transient.");
            }
        }
        for (Property field : sparse) {
            if (copy != null && Containers.count(field.get(value)) != Containers.count(field.get(copy))) {
                throw new MisfitException(
                        field.nameIn(value),
                        "is empty or holds null, and would be read as something else; make it nillable, or give the"
                                + " field no initial value.");
            }
        }
    }

    /** Whether a getter of another name gives the field's value. */
    private boolean isCarried(Property field, Object owner) {
        if (!isOpen(field, owner)) {
            throw new MisfitException(
                    type.getName(), "keeps its state where it would be dropped; use another type, or an adapter.");
        }
        Object value = field.get(owner);
        return written.stream()
                .anyMatch(other -> other.field() == null && (value == null || isSame(value, other.get(owner))));
    }

    /** What is null is left out, so a list closes up, and a field gets its initial value again. */
    private boolean hasGaps(Property field, Object owner) {
        if (!isOpen(field, owner)) {
            return false;
        }
        Object value = field.get(owner);
        if (value instanceof Collection<?> || value instanceof Object[]) {
            if (Containers.of(value).stream().anyMatch(Objects::isNull)) {
                return true;
            }
        }
        return Containers.count(value) == 0 && initialized().contains(field);
    }

    private List<Property> initialized() {
        List<Property> known = initialized;
        if (known == null) {
            Object fresh = attempt(unused -> Reflection.create(type), type);
            known = backed.stream()
                    .filter(field -> fresh != null && isOpen(field, fresh) && isSet(field.get(fresh)))
                    .toList();
            initialized = known;
        }
        return known;
    }

    private static boolean isSet(@Nullable Object value) {
        return value instanceof Optional<?> optional ? optional.isPresent() : Containers.count(value) > 0;
    }

    private static boolean isOpen(Property field, Object owner) {
        return Objects.requireNonNull(field.field()).canAccess(owner);
    }

    private static boolean isSame(@Nullable Object one, @Nullable Object other) {
        if (one instanceof Collection<?> items && other instanceof Collection<?> others) {
            return items.size() == others.size() && new HashSet<>(others).containsAll(items);
        }
        if (other instanceof Optional<?> optional && !(one instanceof Optional<?>)) {
            return isSame(one, optional.orElse(null));
        }
        // A plain Object, such as a lock, has no state.
        return Objects.deepEquals(one, other) || (one != null && one.getClass() == Object.class);
    }

    /** Null for a class that is only ever sent, and so has no way to be made. */
    private static @Nullable Object attempt(UnaryOperator<Object> make, Object from) {
        try {
            return make.apply(from);
        } catch (RuntimeException e) {
            return null;
        }
    }
}
