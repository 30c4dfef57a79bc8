package io.parley.connector.inflow;

import io.parley.BrokerException;
import io.parley.connector.broker.Identities;
import io.parley.engine.activation.Program;
import jakarta.ejb.EJBException;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import org.jspecify.annotations.Nullable;
import org.wildfly.security.auth.server.RealmUnavailableException;

/**
 * A message-driven bean as the engine calls it. The reader begins the transaction and the bean joins it, so there is no
 * {@code beforeDelivery}, which would suspend that transaction, and no XAResource.
 */
record BeanProgram(MessageEndpointFactory endpoints) implements Program {
    private static final String COMPONENT_STOPPING = "org.jboss.as.ejb3.component.EJBComponentUnavailableException";

    @Override
    public Class<?> type() {
        return endpoints.getEndpointClass();
    }

    @Override
    public void checkRunAs(String user) {
        Identities.check(type(), user);
    }

    @Override
    public Instance open() throws UnavailableException {
        MessageEndpoint endpoint = endpoints.createEndpoint(null);
        return new Instance() {
            @Override
            public void call(Method handler, @Nullable Object[] arguments) throws Throwable {
                try {
                    InvocationLogFilter.during(handler, () -> handler.invoke(endpoint, arguments));
                } catch (InvocationTargetException e) {
                    throw unwrap(e.getTargetException());
                }
            }

            @Override
            public void callAs(String user, Method handler, @Nullable Object[] arguments) throws Throwable {
                try {
                    InvocationLogFilter.during(
                            handler, () -> Identities.runAs(type(), user, () -> handler.invoke(endpoint, arguments)));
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

    /** What the application threw, without the wrappers that each bean on the way has put around it. */
    static Throwable unwrap(Throwable thrown) {
        if (thrown.getClass().getName().equals(COMPONENT_STOPPING)) {
            return new Unavailable("A bean is being undeployed: " + thrown.getMessage(), thrown);
        }
        boolean wrapper = thrown instanceof UndeclaredThrowableException
                || (thrown instanceof EJBException
                        && thrown.getClass().getPackageName().equals(EJBException.class.getPackageName()));
        Throwable cause = thrown.getCause();
        return wrapper && cause != null ? unwrap(cause) : thrown;
    }
}
