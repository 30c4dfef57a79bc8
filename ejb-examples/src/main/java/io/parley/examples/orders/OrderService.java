package io.parley.examples.orders;

import io.parley.BrokerError;
import io.parley.ConversationGroup;
import io.parley.OnError;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import org.jboss.ejb3.annotation.ResourceAdapter;

/**
 * Gathers the two replies. They may arrive together and there are four readers, yet this takes no lock: both belong to
 * the order's conversation group, which one transaction holds at a time.
 */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "OrderQueue"))
@ResourceAdapter("#parley.rar")
public class OrderService implements ServiceProgram {
    @Inject
    Journal journal;

    @PersistenceContext
    EntityManager db;

    @OnMessage("//shop/Reserved")
    public void reserved(StockRequest answer, ConversationGroup group) {
        PurchaseOrder order = orderOf(group);
        order.stockAnswered(answer.held);
        completeIfAnswered(order);
    }

    @OnMessage("//shop/Charged")
    public void charged(Charge.Result answer, ConversationGroup group) {
        PurchaseOrder order = orderOf(group);
        order.creditAnswered(answer.approved());
        completeIfAnswered(order);
    }

    @OnError
    public void failed(BrokerError error, ConversationGroup group) {
        PurchaseOrder order = orderOf(group);
        order.fail();
        journal.record(order.number(), "failed", error.description());
    }

    private PurchaseOrder orderOf(ConversationGroup group) {
        return db.find(PurchaseOrder.class, group.key().orElseThrow());
    }

    private void completeIfAnswered(PurchaseOrder order) {
        if (order.complete()) {
            journal.record(order.number(), "completed", order.status().name());
        }
    }
}
