package io.parley.engine.store.jdbc;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The current row of a query. Each call reads the next column. */
public interface Row {
    String text();

    @Nullable
    String textOrNull();

    int integer();

    @Nullable
    Integer integerOrNull();

    /** A BIGINT; 0 for NULL. */
    long number();

    @Nullable
    Long numberOrNull();

    boolean flag();

    UUID uuid();

    @Nullable
    UUID uuidOrNull();

    byte @Nullable [] bytesOrNull();

    void skip(int columns);

    default <E extends Enum<E>> E constant(Class<E> type) {
        return Enum.valueOf(type, text());
    }
}
