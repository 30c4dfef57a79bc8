package io.parley.it.readers;

import io.parley.ConversationGroup;
import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import io.parley.it.app.TextDialogs;
import io.parley.it.app.Waits;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.util.concurrent.CountDownLatch;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Echoing"))
@ResourceAdapter("parley.rar")
public class Echo implements ServiceProgram {
    // No message is handled until eight readers are there at once.
    private static final CountDownLatch ALL_READERS = new CountDownLatch(8);

    @OnMessage
    public void handle(String text, Dialog dialog, ConversationGroup group) throws Exception {
        Groups.alone(group, () -> {
            ALL_READERS.countDown();
            Waits.pass(ALL_READERS);
            Ledger.write("echoed", text);
            TextDialogs.say(dialog, text);
        });
    }
}
