package io.parley.adoption.trial.ee;

import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;

/** The trial with two seconds for each message. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "Hurried"),
            @ActivationConfigProperty(propertyName = "transactionTimeout", propertyValue = "2")
        })
public class HurriedBean extends TrialProgram implements ServiceProgram {}
