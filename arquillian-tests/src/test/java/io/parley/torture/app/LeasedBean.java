package io.parley.torture.app;

import io.parley.Leased;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Takes each message under a lease, and notes each call that is told that it is the first. */
@ResourceAdapter("parley.rar")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "LeasedQueue"),
            @ActivationConfigProperty(propertyName = "maxReaders", propertyValue = "3"),
            @ActivationConfigProperty(propertyName = "transactionTimeout", propertyValue = Stalls.HANDLER_SECONDS)
        })
public class LeasedBean extends TortureProgram implements ServiceProgram {
    @OnMessage
    @Leased(seconds = 5)
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public void call(ReceivedMessage message) throws SQLException {
        if (!message.mayHaveRun()) {
            new Books(database)
                    .update(
                            "INSERT INTO torture_first_call VALUES (?)",
                            message.messageId().toString());
        }
        if (ThreadLocalRandom.current().nextInt(200) == 0) {
            throw new Receiver.Deliberate();
        }
    }

    @OnResult
    public void on(ReceivedMessage message) throws Exception {
        deliver(List.of(message));
    }
}
