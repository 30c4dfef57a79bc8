package io.parley.torture.app;

import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.util.List;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Takes batches. */
@ResourceAdapter("parley.rar")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "BulkQueue"),
            @ActivationConfigProperty(propertyName = "batchSize", propertyValue = "250"),
            @ActivationConfigProperty(propertyName = "maxReaders", propertyValue = "3"),
            @ActivationConfigProperty(propertyName = "transactionTimeout", propertyValue = Stalls.HANDLER_SECONDS)
        })
public class BulkBean extends TortureProgram implements ServiceProgram {
    @OnMessage
    public void on(List<ReceivedMessage> messages) throws Exception {
        deliver(messages);
    }
}
