package io.parley.it.refusals;

import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Faults"))
@ResourceAdapter("parley.rar")
public class ValidBean implements ServiceProgram {
    @OnMessage
    public void handle() {}
}
