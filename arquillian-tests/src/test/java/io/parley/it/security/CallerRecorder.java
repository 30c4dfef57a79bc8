package io.parley.it.security;

import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import org.jboss.ejb3.annotation.ResourceAdapter;
import org.jboss.ejb3.annotation.SecurityDomain;

/** Writes down who is calling it. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Witness"))
@ResourceAdapter("parley.rar")
@SecurityDomain("other")
@PermitAll
public class CallerRecorder implements ServiceProgram {
    @Resource
    MessageDrivenContext context;

    @OnMessage
    public void handle(String topic) {
        Ledger.write(
                topic, context.getCallerPrincipal().getName() + (context.isCallerInRole("clerks") ? ", a clerk" : ""));
    }
}
