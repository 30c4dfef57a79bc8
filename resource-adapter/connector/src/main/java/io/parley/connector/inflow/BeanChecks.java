package io.parley.connector.inflow;

import io.parley.BrokerException;
import io.parley.Leased;
import io.parley.OnEnd;
import io.parley.OnError;
import io.parley.OnFailure;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.OnTimer;
import io.parley.engine.activation.binding.Handlers;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** What can be wrong with a service program as a bean. The engine checks its signatures and names. */
final class BeanChecks {
    private static final List<Class<? extends Annotation>> HANDLER_MARKS =
            List.of(OnMessage.class, OnEnd.class, OnError.class, OnTimer.class, OnFailure.class, OnResult.class);

    // WildFly reads this one itself, to find the adapter.
    private static final String ADAPTER_NAME = "resourceAdapter";

    private BeanChecks() {}

    static void verify(MessageEndpointFactory endpoints) {
        Class<?> bean = endpoints.getEndpointClass();
        verifyPropertyNames(bean);
        for (Method method : bean.getMethods()) {
            if (!method.isBridge()
                    && !method.isAnnotationPresent(Leased.class)
                    && HANDLER_MARKS.stream().anyMatch(method::isAnnotationPresent)) {
                verifyHandler(endpoints, method, false);
            }
        }
        Handlers.of(bean).leasedMethods().forEach(method -> verifyHandler(endpoints, method, true));
    }

    // The server drops a misspelt property with no more than a warning.
    private static void verifyPropertyNames(Class<?> bean) {
        MessageDriven declaration = bean.getAnnotation(MessageDriven.class);
        if (declaration == null) {
            return;
        }
        for (ActivationConfigProperty property : declaration.activationConfig()) {
            String name = property.propertyName();
            if (!QueueActivationSpec.PROPERTIES.contains(name) && !name.equals(ADAPTER_NAME)) {
                throw new BrokerException("There is no activation property '" + name + "'; use one of "
                        + String.join(", ", QueueActivationSpec.PROPERTIES) + ".");
            }
        }
    }

    private static void verifyHandler(MessageEndpointFactory endpoints, Method handler, boolean leased) {
        if (Modifier.isFinal(handler.getModifiers()) || Modifier.isStatic(handler.getModifiers())) {
            throw new BrokerException("The handler " + handler.getName()
                    + " is final or static, so the container cannot manage its calls; remove that modifier.");
        }
        try {
            boolean transacted = endpoints.isDeliveryTransacted(handler);
            if (leased && transacted) {
                throw new BrokerException(
                        "The handler " + handler.getName() + " is @Leased, but the container would hold a"
                                + " transaction for the whole call; mark the method @TransactionAttribute(NOT_SUPPORTED).");
            }
            if (!leased && !transacted) {
                throw new BrokerException("The handler " + handler.getName() + " would run outside the transaction"
                        + " that receives its message, which could lose or repeat its work; use container-managed"
                        + " transactions with the attribute REQUIRED, not bean-managed ones or NOT_SUPPORTED.");
            }
        } catch (NoSuchMethodException e) {
            throw new BrokerException(
                    "The container does not expose the handler " + handler.getName()
                            + "; make ServiceProgram the bean's listener interface.",
                    e);
        }
    }
}
