package io.parley.it.latestart;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Responder"))
@ResourceAdapter("parley.rar")
public class Responder implements ServiceProgram {
    @OnMessage
    public void handle(String text, Dialog dialog) {
        dialog.send(MessageTypes.DEFAULT, Body.text("re: " + text));
    }
}
