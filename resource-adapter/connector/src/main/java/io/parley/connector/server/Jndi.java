package io.parley.connector.server;

import io.parley.BrokerException;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import javax.naming.InitialContext;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;

/** Look-ups of the server's services, which start in no fixed order. */
public final class Jndi {
    private static final long RETRY_MILLIS = 50;

    private Jndi() {}

    public static <T> T require(String name, Class<T> type) {
        return find(name, type)
                .orElseThrow(() -> new BrokerException(
                        "This server has no " + name + "; Parley needs a server with transactions."));
    }

    /** The application's name, on a thread that runs one. */
    @SuppressWarnings("BanJNDI")
    static Optional<String> applicationName() {
        try {
            return Optional.ofNullable(InitialContext.doLookup("java:app/AppName"));
        } catch (NamingException e) {
            return Optional.empty();
        }
    }

    /** Looks a name up until it is bound, or until patience runs out. */
    public static <T> Optional<T> await(String name, Class<T> type, BooleanSupplier patient) {
        Optional<T> found = find(name, type);
        while (found.isEmpty() && patient.getAsBoolean()) {
            try {
                Thread.sleep(RETRY_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            }
            found = find(name, type);
        }
        return found;
    }

    // Only the server's own names are looked up, so nothing comes from a remote directory.
    @SuppressWarnings("BanJNDI")
    private static <T> Optional<T> find(String name, Class<T> type) {
        if (name.contains(":") && !name.startsWith("java:")) {
            throw new BrokerException(
                    "'" + name + "' is not a name of this server; give one such as jdbc/shop or java:/jdbc/shop.");
        }
        Object bound;
        try {
            bound = InitialContext.doLookup(name);
        } catch (NamingException e) {
            if (e instanceof NameNotFoundException || e.getCause() instanceof NameNotFoundException) {
                return Optional.empty();
            }
            throw new BrokerException("The JNDI name " + name + " cannot be looked up; correct it: " + e, e);
        }
        if (!type.isInstance(bound)) {
            throw new BrokerException("The JNDI name " + name + " leads to a "
                    + bound.getClass().getName() + " of " + bound.getClass().getClassLoader()
                    + "; give the name of a " + type.getSimpleName() + " that this adapter can use.");
        }
        return Optional.of(type.cast(bound));
    }
}
