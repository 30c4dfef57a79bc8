package io.parley.connector.inflow;

import io.parley.BrokerException;
import io.parley.PermanentFailure;
import io.parley.RetryLater;
import io.parley.engine.store.SqlFailures;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import java.util.logging.Filter;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps WildFly from logging what a handler throws as an error of its own. The broker logs and records each failure, a
 * {@link RetryLater} is none, and an exception's text may quote a body. WildFly does not see the annotation that says
 * so on Parley's exceptions, since they lie outside the application.
 */
public final class InvocationLogFilter implements Filter {
    private static final Logger INVOCATIONS = Logger.getLogger("org.jboss.as.ejb3.invocation");
    private static final ThreadLocal<@Nullable Method> HANDLER = new ThreadLocal<>();

    private volatile @Nullable Filter next;

    /** Puts it in front of any filter that the category has. */
    public void install() {
        synchronized (INVOCATIONS) {
            next = INVOCATIONS.getFilter();
            INVOCATIONS.setFilter(this);
        }
    }

    /** Takes it out, unless another has been put in front, so that the server does not keep the adapter's classes. */
    public void remove() {
        synchronized (INVOCATIONS) {
            if (equals(INVOCATIONS.getFilter())) {
                INVOCATIONS.setFilter(next);
            }
        }
    }

    static void during(Method handler, Callable<?> call) throws Exception {
        HANDLER.set(handler);
        try {
            call.call();
        } finally {
            HANDLER.remove();
        }
    }

    @Override
    public boolean isLoggable(LogRecord entry) {
        Method handler = HANDLER.get();
        Filter other = next;
        return (handler == null || !(isAbout(handler, entry) || holdsOwnException(entry)))
                && (other == null || other.isLoggable(entry));
    }

    private static boolean isAbout(Method handler, LogRecord entry) {
        return Stream.ofNullable(entry.getParameters()).flatMap(Stream::of).anyMatch(handler::equals);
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
