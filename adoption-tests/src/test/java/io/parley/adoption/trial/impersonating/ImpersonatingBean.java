package io.parley.adoption.trial.impersonating;

import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;

/** Its queue has EXECUTE AS. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Impersonated"))
public class ImpersonatingBean implements ServiceProgram {
    @OnMessage
    public void handle() {}
}
