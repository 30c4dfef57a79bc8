package io.parley.examples.payouts;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.Channel;
import io.parley.Message;
import io.parley.MessageSelector;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Orders payouts, lists and counts their receipts, and erases the messages about one payee. */
@Path("payouts")
@RequestScoped
@Transactional
@Produces(MediaType.APPLICATION_JSON)
@Consumes(MediaType.APPLICATION_JSON)
public class PayoutsResource {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int MOST_DAYS = 400;

    @Inject
    BrokerConnectionFactory broker;

    @PersistenceContext
    EntityManager db;

    /** A payout that was made, with the bank's number for it. */
    public record Paid(String payout, String booking) {}

    /** How many messages were erased. */
    public record Erased(long messages) {}

    @POST
    public void order(@NotNull List<@NotNull @Valid Payout> payouts) {
        if (System.getProperty(Bank.ADDRESS) == null) {
            throw new NotFoundException("Set the system property " + Bank.ADDRESS + " to the bank's address.");
        }
        try (BrokerConnection connection = broker.createConnection()) {
            Channel payer = connection.channel("//payouts/Office", "//payouts/Payer", "//payouts/Paying");
            for (Payout payout : payouts) {
                payer.send(payout.message("//payouts/Pay"));
                Payer.reminders(connection)
                        .schedule(
                                payout.id(), payout.message("//payouts/Overdue").withDelay(Duration.ofDays(1)));
            }
        }
    }

    @GET
    public List<Paid> receipts() {
        return db.createQuery("select r.payout, r.booking from PayoutReceipt r order by r.paidAt", Paid.class)
                .getResultList();
    }

    /** No thread waits for the answer, and a question that nobody has read in time is not answered late. */
    @GET
    @Path("tally")
    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    public CompletionStage<String> tally() {
        try (BrokerConnection connection = broker.createConnection()) {
            return connection
                    .newDialog("//payouts/Office", "//payouts/Bookkeeper")
                    .contract("//payouts/Bookkeeping")
                    .request(Message.of("//payouts/Count", Body.empty()).withTimeToLive(PATIENCE), PATIENCE)
                    .thenApply(reply -> reply.body().asText());
        }
    }

    /** Closes a day now, as the schedule does at midnight. */
    @POST
    @Path("days")
    public void closeDay() {
        try (BrokerConnection connection = broker.createConnection()) {
            connection.admin().fire("PayoutDayEnd");
        }
    }

    /** The days that the topic has kept. */
    @GET
    @Path("days")
    public List<Bookkeeper.Tally> days() {
        try (BrokerConnection connection = broker.createConnection()) {
            return connection.admin().find(MessageSelector.key("days"), MOST_DAYS).stream()
                    .filter(found -> found.location().equals("PayoutDays"))
                    .map(found -> found.message().body().asJson(Bookkeeper.Tally.class))
                    .toList();
        }
    }

    @POST
    @Path("erasures/{payee}")
    public Erased erase(@PathParam("payee") String payee) {
        try (BrokerConnection connection = broker.createConnection()) {
            return new Erased(connection.admin().erase(MessageSelector.header("payee", payee)));
        }
    }
}
