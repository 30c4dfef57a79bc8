package io.parley.adoption.shop;

import static io.parley.adoption.Manual.block;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Channel;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.Topic;
import io.parley.testing.TestBroker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual's examples of channels and topics. */
public class OneWayExamplesTest {
    @RegisterExtension
    final TestBroker broker = TestBroker.fromScript("""
            CREATE MESSAGE TYPE [//jobs/Invoice] VALIDATION = WELL_FORMED_XML;
            CREATE MESSAGE TYPE [//shop/Charge];
            CREATE CONTRACT [//jobs/Work] ([//jobs/Invoice] SENT BY INITIATOR, [//shop/Charge] SENT BY INITIATOR);
            CREATE MESSAGE TYPE [//market/Price];
            CREATE CONTRACT [//market/Feed] ([//market/Price] SENT BY INITIATOR);
            CREATE QUEUE Senders;
            CREATE QUEUE Receivers;
            CREATE SERVICE [//jobs/Office] ON QUEUE Senders;
            CREATE SERVICE [//jobs/Worker] ON QUEUE Receivers ([//jobs/Work]);
            CREATE SERVICE [//market/Exchange] ON QUEUE Senders;
            CREATE SERVICE [//market/Archive] ON QUEUE Receivers ([//market/Feed]);
            CREATE SERVICE [//market/Bakers] ON QUEUE Receivers ([//market/Feed]);
            CREATE SERVICE [//market/Night] ON QUEUE Receivers ([//market/Feed]);""");

    private final Invoice invoice = new Invoice();
    private BrokerConnection connection;
    private Channel channel;

    public record Price(String symbol, String market, String region) {}

    @BeforeEach
    void connect() {
        connection = broker.createConnection();
        channel = connection.channel("//jobs/Office", "//jobs/Worker", "//jobs/Work");
    }

    @Test
    void aChannel() {
        Channel jobs = connection.channel("//jobs/Office", "//jobs/Worker", "//jobs/Work");
        jobs.send(Message.of("//jobs/Invoice", Body.xml(invoice)).withKey(invoice.customer()));

        assertThat(receive()).extracting(ReceivedMessage::key).containsExactly(Optional.of("7"));
    }

    @Test
    void delays() {
        Message reminder = Message.of("//shop/Charge", Body.text("reminder"));
        Message report = Message.of("//shop/Charge", Body.text("report"));
        channel.send(reminder.withDelay(Duration.ofHours(24)));
        channel.send(report.withDeliveryTime(Instant.parse("2100-01-01T00:00:00Z")));

        assertThat(receive()).isEmpty();
        broker.advance(Duration.ofHours(24));
        assertThat(receive()).extracting(message -> message.body().asText()).containsExactly("reminder");
        assertThat(receive()).isEmpty();
    }

    @Test
    void deduplication() {
        var order = new Order("7", "teapot");
        Body body = Body.empty();
        Message message = Message.of("//shop/Charge");
        String id = "weekly";
        for (int round = 0; round < 3; round++) {
            channel.send(Message.of("//shop/Charge", body).withDeduplicationId("charge " + order.number()));
            channel.send(message.withDeduplicationId(id, Duration.ofDays(7)));
            broker.advance(Duration.ofMinutes(40));
        }
        // The first id's hour is over by the third round.
        assertThat(broker.messages("Receivers")).hasSize(3);
    }

    @Test
    void aTopic() {
        connection.admin().apply(block("topics.md", "CREATE TOPIC Prices"));
        Topic prices = connection.topic("Prices");
        prices.subscribe("Night", "//market/Night", Map.of("region", "asia"));
        prices.unsubscribe("Night");
        for (Price price : List.of(new Price("wheat", "grain", "europe"), new Price("rice", "grain", "asia"))) {
            connection
                    .topic("Prices")
                    .publish(Message.of("//market/Price", Body.json(price))
                            .withKey(price.symbol())
                            .withHeader("market", price.market())
                            .withHeader("region", price.region()));
        }
        assertThat(broker.messages("Receivers"))
                .extracting(message -> message.key().orElseThrow() + " " + message.service())
                .containsExactlyInAnyOrder("wheat //market/Archive", "wheat //market/Bakers", "rice //market/Archive");
    }

    @Test
    void aTopicWithHistory() {
        connection.admin().apply("""
                CREATE SERVICE Office ON QUEUE Senders;
                CREATE SERVICE Compliance ON QUEUE Receivers ([DEFAULT]);
                CREATE TOPIC Ledger FROM SERVICE Office WITH RETENTION = 30 DAYS;""");
        for (String amount : List.of("999", "1001")) {
            connection
                    .topic("Ledger")
                    .publish(Message.of(MessageTypes.DEFAULT, Body.text(amount))
                            .withHeaders(Map.of("amount", amount, "country", "AT")));
        }

        connection.admin().apply(block("topics.md", "CREATE TOPIC Ledger"));
        assertThat(connection
                        .admin()
                        .execute(block("topics.md", "SELECT name"))
                        .get(0)
                        .rows())
                .containsExactly(List.of("Checks", 1L, 2L));
        broker.deliver();

        assertThat(receive()).extracting(message -> message.body().asText()).containsExactly("1001");
    }

    @Test
    void aQueueFromJms() {
        List<Object> saved = new ArrayList<>();
        var service = new InvoiceService();
        service.db = SavedEntities.into(saved);
        connection.admin().apply(block("jms.md", "CREATE QUEUE"));
        broker.register("InvoiceQueue", service);
        invoice.customer = "8";

        try (BrokerConnection connection = broker.createConnection()) {
            connection
                    .channel("Billing", "Invoices", "DEFAULT")
                    .send(Message.of(MessageTypes.DEFAULT, Body.json(invoice)).withKey(invoice.customer()));
        }
        broker.deliver();

        assertThat(saved).singleElement().usingRecursiveComparison().isEqualTo(invoice);
    }

    private List<ReceivedMessage> receive() {
        List<ReceivedMessage> received = new ArrayList<>();
        broker.inTransaction(() -> received.addAll(connection.queue("Receivers").receive(10)));
        return received;
    }
}
