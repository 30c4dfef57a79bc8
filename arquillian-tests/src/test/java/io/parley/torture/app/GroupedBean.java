package io.parley.torture.app;

import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.util.List;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Takes one message in each call, and several calls in a transaction. */
@ResourceAdapter("parley.rar")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "GroupedQueue"),
            @ActivationConfigProperty(propertyName = "messagesPerTransaction", propertyValue = "10"),
            @ActivationConfigProperty(propertyName = "maxReaders", propertyValue = "3"),
            @ActivationConfigProperty(propertyName = "transactionTimeout", propertyValue = Stalls.HANDLER_SECONDS)
        })
public class GroupedBean extends TortureProgram implements ServiceProgram {
    @OnMessage
    public void on(ReceivedMessage message) throws Exception {
        deliver(List.of(message));
    }
}
