package io.parley.examples.orders;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Answers requests for stock. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "StockQueue"))
@ResourceAdapter("#parley.rar")
public class WarehouseService implements ServiceProgram {
    private static final int MOST_PER_ORDER = 100;

    @Inject
    Journal journal;

    @OnMessage("//shop/Reserve")
    public void reserve(StockRequest wanted, Dialog dialog) {
        wanted.held = wanted.quantity <= MOST_PER_ORDER;
        journal.record(wanted.order, "stock", wanted.held ? "held" : "not enough " + wanted.item);
        dialog.send("//shop/Reserved", Body.xml(wanted));
        dialog.end();
    }
}
