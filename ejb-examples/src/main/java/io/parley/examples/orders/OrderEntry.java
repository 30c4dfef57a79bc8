package io.parley.examples.orders;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/** Saves an order and asks both services, in one transaction: all of it happens, or none. */
@Stateless
public class OrderEntry {
    @Inject
    BrokerConnectionFactory broker;

    @Inject
    Journal journal;

    @PersistenceContext
    EntityManager db;

    /** Returns the order's number. */
    public String place(NewOrder wanted) {
        var order = new PurchaseOrder(wanted);
        db.persist(order);
        journal.record(
                order.number(), "placed", wanted.quantity() + " x " + wanted.item() + " for " + wanted.customer());
        try (BrokerConnection connection = broker.createConnection()) {
            // One group key for both dialogs, so their replies are never handled at the same time.
            connection
                    .newDialog("//shop/Orders", "//shop/Stock")
                    .contract("//shop/Reservation")
                    .groupKey(order.number())
                    .begin()
                    .send(
                            "//shop/Reserve",
                            Body.xml(new StockRequest(order.number(), wanted.item(), wanted.quantity())));
            connection
                    .newDialog("//shop/Orders", "//shop/Credit")
                    .contract("//shop/Payment")
                    .groupKey(order.number())
                    .begin()
                    .send("//shop/Charge", Body.json(new Charge(order.number(), wanted.customer(), wanted.cents())));
        }
        return order.number();
    }
}
