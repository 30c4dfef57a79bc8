package io.parley.engine.activation;

import io.parley.BrokerException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** A service program as its host offers it: a class with handlers, and objects to call them on. */
public interface Program {
    /** The class whose annotations mark the handlers. */
    Class<?> type();

    /** The class loader to decode bodies with. */
    default ClassLoader classLoader() {
        return type().getClassLoader();
    }

    /** Throws {@link BrokerException} if the host has caller identities, and cannot give this one. */
    default void checkRunAs(String user) {}

    /** Gives one reader an object to call, until it closes it. If this throws, the reader tries again later. */
    Instance open() throws Exception;

    /** The host cannot call any handler just now. The reader stops until the next poll, and no attempt is used. */
    final class Unavailable extends BrokerException {
        private static final long serialVersionUID = 1L;

        public Unavailable(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** What one reader calls, from one thread: inside the transaction that it has begun, or with none if leased. */
    interface Instance extends AutoCloseable {
        /** Calls a handler of {@link Program#type()}. Returns what that returned, or throws what it threw, unwrapped. */
        @Nullable
        Object call(Method handler, @Nullable Object[] arguments) throws Throwable;

        /** The same, as the user of the queue's EXECUTE AS. */
        default @Nullable Object callAs(String user, Method handler, @Nullable Object[] arguments) throws Throwable {
            return call(handler, arguments);
        }

        @Override
        default void close() {}
    }

    /** A plain object, which all readers share. */
    static Program of(Object handlers) {
        return of(handlers.getClass(), handlers);
    }

    /** The same for an object that stands for one of this class, as a container's proxy does. */
    static Program of(Class<?> type, Object handlers) {
        return new Program() {
            @Override
            public Class<?> type() {
                return type;
            }

            @Override
            public Instance open() {
                return (handler, arguments) -> {
                    try {
                        handler.setAccessible(true);
                        return handler.invoke(handlers, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                };
            }
        };
    }
}
