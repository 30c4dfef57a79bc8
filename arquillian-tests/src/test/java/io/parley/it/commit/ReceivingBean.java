package io.parley.it.commit;

import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import io.parley.it.app.Note;
import io.parley.it.app.TextDialogs;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "OneServer"))
@ResourceAdapter("parley.rar")
public class ReceivingBean implements ServiceProgram {
    @PersistenceContext
    EntityManager db;

    @OnMessage
    public void handle(String text, Dialog dialog) throws ReflectiveOperationException {
        Ledger.write(text, "handled");
        db.persist(new Note(text + " handled"));
        db.flush();
        TextDialogs.say(dialog, "re: " + text);
        UncommittedView.take(text + " handled");
    }
}
