package io.parley.it.failures;

import io.parley.Dialog;
import io.parley.OnFailure;
import io.parley.OnMessage;
import io.parley.PermanentFailure;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import io.parley.it.app.TextDialogs;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Hopeless"))
@ResourceAdapter("parley.rar")
public class LastAttemptBean implements ServiceProgram {
    @OnMessage
    public void handle(String how) {
        Ledger.write(how, "handled");
        throw how.equals("permanent") ? new PermanentFailure("No such account") : new IllegalStateException("Again");
    }

    @OnFailure
    public void giveUp(String how, Throwable failure, Dialog dialog) {
        Ledger.write(how, "given up");
        TextDialogs.say(dialog, failure.toString());
    }
}
