package io.parley.adoption.trial.ee;

import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;

/** The trial as a message-driven bean. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Commands"))
public class TrialBean extends TrialProgram implements ServiceProgram {}
