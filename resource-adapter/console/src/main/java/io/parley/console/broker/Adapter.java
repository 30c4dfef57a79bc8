package io.parley.console.broker;

import io.parley.BrokerException;
import io.parley.connector.broker.BrokerSource;
import io.parley.connector.server.ApplicationServer;
import io.parley.console.security.Problem;
import io.parley.engine.Engine;
import jakarta.enterprise.context.ApplicationScoped;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Finds the engine behind a connection factory. It does so each time, so the adapter may start after the console. */
@ApplicationScoped
public class Adapter {
    private static final String PROPERTY = "parley.console.connectionFactory";

    // The name comes from the server's configuration, never from a request.
    @SuppressWarnings("BanJNDI")
    public Engine engine() {
        String name = System.getProperty(PROPERTY, ApplicationServer.current().defaultFactory());
        try {
            Object factory = InitialContext.doLookup(name);
            if (factory instanceof BrokerSource source) {
                return source.broker().engine();
            }
            throw new Problem.Raised(
                    503,
                    name + " is not a factory of the Parley adapter that the console can see; where an"
                            + " EAR holds parley.rar, put the console in the same EAR.");
        } catch (NamingException e) {
            throw new Problem.Raised(
                    503,
                    "There is no connection factory " + name + "; deploy parley.rar, or set the system" + " property "
                            + PROPERTY + " to the factory's JNDI name.");
        } catch (BrokerException e) {
            throw new Problem.Raised(503, String.valueOf(e.getMessage()));
        }
    }

    /** The broker's time, in milliseconds. */
    public long now() {
        return engine().clock().millis();
    }
}
