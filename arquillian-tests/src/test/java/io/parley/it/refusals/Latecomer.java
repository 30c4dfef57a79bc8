package io.parley.it.refusals;

import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.TextDialogs;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "LateQueue"))
@ResourceAdapter("parley.rar")
public class Latecomer implements ServiceProgram {
    @OnMessage
    public void handle(Dialog dialog) {
        TextDialogs.say(dialog, "here now");
    }
}
