package io.parley.adoption.shop;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "StockQueue"))
@ResourceAdapter("parley.rar")
public class StockService implements ServiceProgram {
    @Inject
    Stock stock;

    @OnMessage("//shop/Reserve")
    public void reserve(Reservation wanted, Dialog dialog) {
        dialog.send("//shop/Reserved", Body.xml(stock.hold(wanted)));
        dialog.end();
    }
}
