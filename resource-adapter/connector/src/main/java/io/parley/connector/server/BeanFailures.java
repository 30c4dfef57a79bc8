package io.parley.connector.server;

import jakarta.ejb.EJBException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Set;

/** Sees through the wrappers that each bean on the way puts around an exception. */
public final class BeanFailures {
    /** An application may have its own subclasses, and so has Liberty. */
    private static final Set<String> OF_CONTAINER = Set.of("jakarta.ejb", "com.ibm.ejs.container");

    private BeanFailures() {}

    /** What the application threw. */
    public static Throwable unwrap(Throwable thrown) {
        boolean wrapper = thrown instanceof UndeclaredThrowableException
                || (thrown instanceof EJBException
                        && OF_CONTAINER.contains(thrown.getClass().getPackageName()));
        Throwable cause = thrown.getCause();
        return wrapper && cause != null ? unwrap(cause) : thrown;
    }
}
