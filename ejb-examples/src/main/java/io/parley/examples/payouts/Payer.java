package io.parley.examples.payouts;

import io.parley.BrokerConnection;
import io.parley.Channel;
import io.parley.Leased;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.io.IOException;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Calls the bank with no transaction, and then keeps the receipt in the one that consumes the message. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "PayoutQueue"))
@ResourceAdapter("#parley.rar")
public class Payer implements ServiceProgram {
    private final Bank bank = new Bank();

    @PersistenceContext
    EntityManager db;

    @OnMessage("//payouts/Pay")
    @Leased(seconds = 10)
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public Receipt pay(Payout payout, ReceivedMessage message) throws IOException {
        return message.mayHaveRun()
                ? bank.findOrPay(message.messageId(), payout)
                : bank.pay(message.messageId(), payout);
    }

    @OnResult("//payouts/Pay")
    public void record(Receipt receipt, Payout payout, BrokerConnection connection) {
        db.persist(receipt);
        reminders(connection).cancel(payout.id());
        connection.topic("PayoutReceipts").publish(payout.message(MessageTypes.DEFAULT));
    }

    static Channel reminders(BrokerConnection connection) {
        return connection.channel("//payouts/Office", "//payouts/Clerk", "//payouts/Paying");
    }
}
