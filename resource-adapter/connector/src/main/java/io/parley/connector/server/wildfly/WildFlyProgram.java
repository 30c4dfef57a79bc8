package io.parley.connector.server.wildfly;

import io.parley.BrokerException;
import io.parley.connector.server.BeanFailures;
import io.parley.connector.server.InvocationLogFilter;
import io.parley.engine.activation.Program;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.wildfly.security.auth.server.RealmUnavailableException;

/**
 * A message-driven bean as the engine calls it in WildFly. The reader begins the transaction and the bean joins it, so there is no
 * {@code beforeDelivery}, which would suspend that transaction, and no XAResource.
 */
record WildFlyProgram(MessageEndpointFactory endpoints) implements Program {
    private static final String COMPONENT_STOPPING = "org.jboss.as.ejb3.component.EJBComponentUnavailableException";

    @Override
    public Class<?> type() {
        return endpoints.getEndpointClass();
    }

    @Override
    public void checkRunAs(String user) {
        CallerIdentities.check(type(), user);
    }

    @Override
    public Instance open() throws UnavailableException {
        MessageEndpoint endpoint = endpoints.createEndpoint(null);
        return new Instance() {
            @Override
            public @Nullable Object call(Method handler, @Nullable Object[] arguments) throws Throwable {
                AutoCloseable quiet = InvocationLogFilter.during(handler);
                try (quiet) {
                    return handler.invoke(endpoint, arguments);
                } catch (InvocationTargetException e) {
                    throw unwrap(e.getTargetException());
                }
            }

            @Override
            public @Nullable Object callAs(String user, Method handler, @Nullable Object[] arguments) throws Throwable {
                AutoCloseable quiet = InvocationLogFilter.during(handler);
                try (quiet) {
                    var result = new AtomicReference<@Nullable Object>();
                    CallerIdentities.runAs(type(), user, () -> {
                        result.set(handler.invoke(endpoint, arguments));
                        return result;
                    });
                    return result.get();
                } catch (InvocationTargetException e) {
                    throw unwrap(e.getTargetException());
                } catch (BrokerException | RealmUnavailableException e) {
                    throw new Unavailable("The bean cannot be run as '" + user + "': " + e.getMessage(), e);
                }
            }

            @Override
            public void close() {
                endpoint.release();
            }
        };
    }

    private static Throwable unwrap(Throwable thrown) {
        Throwable own = BeanFailures.unwrap(thrown);
        return own.getClass().getName().equals(COMPONENT_STOPPING)
                ? new Unavailable("A bean is being undeployed: " + own.getMessage(), own)
                : own;
    }
}
