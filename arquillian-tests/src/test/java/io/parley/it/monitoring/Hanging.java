package io.parley.it.monitoring;

import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.util.concurrent.CountDownLatch;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Stays in its handler, past the transaction's time-out, until it is let go. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "Hanging"),
            @ActivationConfigProperty(propertyName = "transactionTimeout", propertyValue = "2")
        })
@ResourceAdapter("parley.rar")
public class Hanging implements ServiceProgram {
    static final CountDownLatch GATE = new CountDownLatch(1);

    @OnMessage
    public void handle(String text) throws InterruptedException {
        GATE.await();
    }
}
