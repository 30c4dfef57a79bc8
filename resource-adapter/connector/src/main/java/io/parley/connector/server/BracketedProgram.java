package io.parley.connector.server;

import io.parley.BrokerException;
import io.parley.engine.activation.Program;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A message-driven bean whose calls each lie between {@code beforeDelivery} and {@code afterDelivery}, as the contract
 * has it. The server finds the reader's transaction on the thread, and leaves its end to the reader.
 *
 * @param ownFailure what the bean threw, from what its endpoint threw
 */
record BracketedProgram(MessageEndpointFactory endpoints, String server, UnaryOperator<Throwable> ownFailure)
        implements Program {
    @Override
    public Class<?> type() {
        return endpoints.getEndpointClass();
    }

    @Override
    public void checkRunAs(String user) {
        throw cannotRunAs(user);
    }

    private BrokerException cannotRunAs(String user) {
        return new BrokerException("The queue has EXECUTE AS '" + user + "', but in " + server
                + " the adapter cannot call a bean as a user; use EXECUTE AS OWNER.");
    }

    @Override
    public Instance open() throws UnavailableException {
        MessageEndpoint endpoint = endpoints.createEndpoint(null);
        return new Instance() {
            @Override
            public @Nullable Object call(Method handler, @Nullable Object[] arguments) throws Throwable {
                try {
                    endpoint.beforeDelivery(handler);
                } catch (ResourceException e) {
                    throw new Unavailable("The bean cannot be called: " + e.getMessage(), e);
                }
                AutoCloseable quiet = InvocationLogFilter.during(handler);
                try (quiet) {
                    Object result;
                    try {
                        result = handler.invoke(endpoint, arguments);
                    } catch (InvocationTargetException e) {
                        Throwable own = BeanFailures.unwrap(ownFailure.apply(e.getTargetException()));
                        endAfterFailure();
                        throw own;
                    }
                    endpoint.afterDelivery();
                    return result;
                }
            }

            private void endAfterFailure() {
                try {
                    endpoint.afterDelivery();
                } catch (ResourceException e) {
                    // Liberty says so that the failure has marked the transaction for rollback.
                }
            }

            // An operator has altered the queue since the bean was activated.
            @Override
            public @Nullable Object callAs(String user, Method handler, @Nullable Object[] arguments) {
                BrokerException refusal = cannotRunAs(user);
                throw new Unavailable(String.valueOf(refusal.getMessage()), refusal);
            }

            @Override
            public void close() {
                endpoint.release();
            }
        };
    }
}
