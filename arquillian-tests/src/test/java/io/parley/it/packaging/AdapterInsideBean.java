package io.parley.it.packaging;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "EarGreeter"))
@ResourceAdapter("#parley.rar")
public class AdapterInsideBean implements ServiceProgram {
    @OnMessage
    public void handle(String name, Dialog dialog) {
        dialog.send(MessageTypes.DEFAULT, Body.text("Hello " + name));
    }
}
