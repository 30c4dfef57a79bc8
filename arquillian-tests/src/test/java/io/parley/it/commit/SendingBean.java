package io.parley.it.commit;

import io.parley.BrokerConnectionFactory;
import io.parley.Dialog;
import io.parley.it.app.Ledger;
import io.parley.it.app.Note;
import io.parley.it.app.TextDialogs;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

@Stateless
public class SendingBean {
    @Inject
    BrokerConnectionFactory injected;

    @PersistenceContext
    EntityManager db;

    public Dialog send(String text, boolean thenFail) throws ReflectiveOperationException {
        Ledger.write(text, "sent");
        db.persist(new Note(text + " sent"));
        db.flush();
        Dialog dialog = new TextDialogs(injected).send("OneClient", "OneServer", text);
        UncommittedView.take(text + " sent");
        if (thenFail) {
            throw new IllegalStateException("The sender fails");
        }
        return dialog;
    }
}
