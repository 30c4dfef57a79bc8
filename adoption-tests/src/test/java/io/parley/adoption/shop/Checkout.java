package io.parley.adoption.shop;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

@Stateless
public class Checkout {
    @Inject
    BrokerConnectionFactory broker;

    @PersistenceContext
    EntityManager db;

    public void place(Order order) {
        db.persist(order);
        try (BrokerConnection connection = broker.createConnection()) {
            connection
                    .newDialog("//shop/Orders", "//shop/Stock")
                    .contract("//shop/Reservation")
                    .groupKey(order.number())
                    .begin()
                    .send("//shop/Reserve", Body.xml(order.reservation()));
        }
    }
}
