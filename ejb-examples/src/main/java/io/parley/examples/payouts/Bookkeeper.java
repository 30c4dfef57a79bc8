package io.parley.examples.payouts;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Counts the payouts of the last 24 hours: on request, and by a schedule at the end of each day. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "PayoutBookQueue"))
@ResourceAdapter("#parley.rar")
public class Bookkeeper implements ServiceProgram {
    @PersistenceContext
    EntityManager db;

    /** How many payouts were made in a day. */
    public record Tally(String until, long payouts) {}

    @OnMessage("//payouts/Count")
    public void answer(Dialog dialog) {
        dialog.send("//payouts/Count", Body.json(dayUntil(LocalDateTime.now(ZoneOffset.UTC))));
    }

    /** The due time says which day it is about, also for the days that are made up after an outage. */
    @OnMessage("//payouts/CloseDay")
    public void closeDay(ReceivedMessage message, BrokerConnection connection) {
        Tally day = dayUntil(LocalDateTime.ofInstant(message.dueTime().orElseThrow(), ZoneOffset.UTC));
        connection
                .topic("PayoutDays")
                .publish(Message.of(MessageTypes.DEFAULT, Body.json(day)).withKey("days"));
    }

    private Tally dayUntil(LocalDateTime end) {
        long payouts = db.createQuery(
                        "select count(r) from PayoutReceipt r where r.paidAt >= :start and r.paidAt < :until",
                        Long.class)
                .setParameter("start", end.minusDays(1))
                .setParameter("until", end)
                .getSingleResult();
        return new Tally(end.toString(), payouts);
    }
}
