package io.parley.internal;

import io.parley.BrokerException;
import io.parley.internal.binding.JsonBinding;
import java.io.IOException;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** Chooses what turns objects into JSON and back: the mapper that a host has lent last, or else Jakarta JSON Binding. */
public final class JsonMappers {
    /** An application's own mapper. */
    public interface Mapper {
        String write(Object value) throws IOException;

        <T> @Nullable T read(String json, Class<T> type) throws IOException;
    }

    private static final Deque<Mapper> LENT = new ConcurrentLinkedDeque<>();

    private JsonMappers() {}

    /** Returns what takes the mapper back. */
    public static Runnable lend(Mapper mapper) {
        LENT.addFirst(mapper);
        return () -> LENT.remove(mapper);
    }

    public static String write(Object value) {
        Mapper lent = LENT.peekFirst();
        if (lent == null) {
            return JsonBinding.write(value);
        }
        try {
            return lent.write(value);
        } catch (IOException | RuntimeException e) {
            throw new BrokerException(
                    8430, "A " + value.getClass().getName() + " could not be written as JSON: " + e.getMessage(), e);
        }
    }

    public static <T> T read(String json, Class<T> type) {
        Mapper lent = LENT.peekFirst();
        if (lent == null) {
            return JsonBinding.read(json, type);
        }
        try {
            return Objects.requireNonNull(lent.read(json, type), "it is null");
        } catch (IOException | RuntimeException e) {
            throw new BrokerException("The body is not the JSON of a " + type.getName() + ": " + e.getMessage(), e);
        }
    }
}
