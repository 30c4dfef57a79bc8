package io.parley.torture.app;

import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.util.List;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Takes one message in each transaction. */
@ResourceAdapter("parley.rar")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "SingleQueue"),
            @ActivationConfigProperty(propertyName = "maxReaders", propertyValue = "3"),
            @ActivationConfigProperty(propertyName = "transactionTimeout", propertyValue = Stalls.HANDLER_SECONDS)
        })
public class SingleBean extends TortureProgram implements ServiceProgram {
    @OnMessage
    public void on(ReceivedMessage message) throws Exception {
        deliver(List.of(message));
    }
}
