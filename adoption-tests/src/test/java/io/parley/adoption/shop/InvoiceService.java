package io.parley.adoption.shop;

import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "InvoiceQueue"))
@ResourceAdapter("parley.rar")
public class InvoiceService implements ServiceProgram {
    @PersistenceContext
    EntityManager db;

    @OnMessage
    public void file(Invoice invoice) {
        db.persist(invoice);
    }
}
