package io.parley.engine.model.view;

import io.parley.Body;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a value follows from a row. A term holds no SQL: the store writes each kind in the words of its database.
 * {@link Terms} builds them.
 */
public sealed interface Term<T> {
    @Nullable
    Object of(T row, CatalogAtTime moment);

    /** Something that a row has: in the database under this column's name, and in memory from this reader. */
    record Stored<T>(String column, Function<T, @Nullable Object> reader) implements Term<T> {
        @Override
        public @Nullable Object of(T row, CatalogAtTime moment) {
            return reader.apply(row);
        }
    }

    /** The number of an object, which a row in the database has and one in memory must ask the catalog for. */
    record ObjectId<T>(String column, Function<T, ObjectKey> key) implements Term<T> {
        @Override
        public Object of(T row, CatalogAtTime moment) {
            return moment.catalog().id(key.apply(row));
        }
    }

    /** The body of a row's message, which the database may hold in pieces. */
    record WholeBody<T>(Function<T, Body> reader) implements Term<T> {
        @Override
        public Object of(T row, CatalogAtTime moment) {
            return reader.apply(row);
        }
    }

    /** The id of a row's message, which the database works out from its {@code handle} and {@code sequence_number}. */
    record MessageId<T>(Term<T> sent, Function<T, UUID> reader) implements Term<T> {
        @Override
        public Object of(T row, CatalogAtTime moment) {
            return reader.apply(row);
        }
    }

    record Constant<T>(@Nullable Object value) implements Term<T> {
        @Override
        public @Nullable Object of(T row, CatalogAtTime moment) {
            return value;
        }
    }

    /** The number of the object that has a name, if there is one. */
    record IdOf<T>(ObjectKind kind, Term<T> name) implements Term<T> {
        @Override
        public @Nullable Object of(T row, CatalogAtTime moment) {
            return name.of(row, moment) instanceof String text
                    ? ObjectNumbers.ofObject(moment.catalog(), kind.key(text))
                    : null;
        }
    }

    record UserId<T>(Term<T> name) implements Term<T> {
        @Override
        public @Nullable Object of(T row, CatalogAtTime moment) {
            return ObjectNumbers.ofUser(moment.catalog(), (String) name.of(row, moment));
        }
    }

    record IsBuiltIn<T>(Term<T> id) implements Term<T> {
        @Override
        public Object of(T row, CatalogAtTime moment) {
            return id.of(row, moment) instanceof Integer number && number < BuiltIns.FIRST_USER_ID;
        }
    }

    record Time<T>(Term<T> millis) implements Term<T> {
        @Override
        public @Nullable Object of(T row, CatalogAtTime moment) {
            return millis.of(row, moment) instanceof Long time ? Instant.ofEpochMilli(time) : null;
        }
    }

    /** A time if it is above 0 and no later than the last, and otherwise null. */
    record Until<T>(Term<T> millis, long last) implements Term<T> {
        @Override
        public @Nullable Object of(T row, CatalogAtTime moment) {
            return millis.of(row, moment) instanceof Long time && time > 0 && time <= last ? time : null;
        }
    }

    record HasCome<T>(Term<T> millis) implements Term<T> {
        @Override
        public Object of(T row, CatalogAtTime moment) {
            return millis.of(row, moment) instanceof Long time && time <= moment.now();
        }
    }

    record SecondsSince<T>(Term<T> millis) implements Term<T> {
        @Override
        public @Nullable Object of(T row, CatalogAtTime moment) {
            return millis.of(row, moment) instanceof Long time ? (moment.now() - time) / 1000 : null;
        }
    }

    record IsNull<T>(Term<T> subject) implements Term<T> {
        @Override
        public Object of(T row, CatalogAtTime moment) {
            return subject.of(row, moment) == null;
        }
    }

    record In<T>(Term<T> subject, List<?> values) implements Term<T> {
        @Override
        public Object of(T row, CatalogAtTime moment) {
            Object value = subject.of(row, moment);
            return value != null && values.contains(value);
        }
    }

    record When<T>(Term<T> test, Term<T> then, Term<T> otherwise) implements Term<T> {
        @Override
        public @Nullable Object of(T row, CatalogAtTime moment) {
            return (test.of(row, moment) instanceof Boolean holds && holds ? then : otherwise).of(row, moment);
        }
    }

    record OrElse<T>(Term<T> first, Term<T> otherwise) implements Term<T> {
        @Override
        public @Nullable Object of(T row, CatalogAtTime moment) {
            Object value = first.of(row, moment);
            return value != null ? value : otherwise.of(row, moment);
        }
    }

    /** The same text, with this type in SQL rather than that of its constants. */
    record Varchar<T>(int length, Term<T> text) implements Term<T> {
        @Override
        public @Nullable Object of(T row, CatalogAtTime moment) {
            return text.of(row, moment);
        }
    }
}
