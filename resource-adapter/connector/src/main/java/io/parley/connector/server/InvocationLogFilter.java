package io.parley.connector.server;

import io.parley.BrokerException;
import io.parley.PermanentFailure;
import io.parley.RetryLater;
import io.parley.engine.store.jdbc.SqlFailures;
import java.lang.reflect.Method;
import java.util.function.BiPredicate;
import java.util.logging.Filter;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the server from logging what a handler throws as an error of its own. The broker logs and records each failure, a
 * {@link RetryLater} is none, and an exception's text may quote a body. WildFly does not see the annotation that says
 * so on Parley's exceptions, since they lie outside the application.
 */
public final class InvocationLogFilter implements Filter {
    private static final ThreadLocal<@Nullable Method> HANDLER = new ThreadLocal<>();

    private final BiPredicate<Method, LogRecord> isAbout;
    private final @Nullable Filter next;

    private InvocationLogFilter(BiPredicate<Method, LogRecord> isAbout, @Nullable Filter next) {
        this.isAbout = isAbout;
        this.next = next;
    }

    /**
     * Puts one in front of any filter that a category has. Returns what takes it out, unless another has been put in
     * front, so that the server does not keep the adapter's classes.
     *
     * @param isAbout whether an entry that is made during a handler's call is about that handler
     */
    public static Runnable install(String category, BiPredicate<Method, LogRecord> isAbout) {
        Logger log = Logger.getLogger(category);
        synchronized (log) {
            var filter = new InvocationLogFilter(isAbout, log.getFilter());
            log.setFilter(filter);
            return () -> {
                synchronized (log) {
                    if (filter.equals(log.getFilter())) {
                        log.setFilter(filter.next);
                    }
                }
            };
        }
    }

    /** Marks this thread as calling a handler, until the result is closed. */
    public static AutoCloseable during(Method handler) {
        HANDLER.set(handler);
        return HANDLER::remove;
    }

    @Override
    public boolean isLoggable(LogRecord entry) {
        Method handler = HANDLER.get();
        return (handler == null || !(isAbout.test(handler, entry) || holdsOwnException(entry)))
                && (next == null || next.isLoggable(entry));
    }

    // These may also pass through a bean that the handler calls.
    private static boolean holdsOwnException(LogRecord entry) {
        return Stream.ofNullable(entry.getThrown())
                .flatMap(thrown -> SqlFailures.causes(thrown).stream())
                .anyMatch(cause -> cause instanceof RetryLater
                        || cause instanceof PermanentFailure
                        || cause instanceof BrokerException);
    }
}
