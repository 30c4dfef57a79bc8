package io.parley.it.readers;

import io.parley.ConversationGroup;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Its groups have several dialogs each, and it fails now and then. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Gathering"))
@ResourceAdapter("parley.rar")
public class SharedGroupBean implements ServiceProgram {
    static final AtomicInteger GATHERED = new AtomicInteger();

    @OnMessage
    public void handle(String text, ReceivedMessage message, ConversationGroup group) throws Exception {
        Groups.alone(group, () -> Ledger.write("gathered", text));
        if (text.endsWith(" 7") && message.attempt() == 1) {
            throw new IOException("Once more");
        }
        GATHERED.incrementAndGet();
    }
}
