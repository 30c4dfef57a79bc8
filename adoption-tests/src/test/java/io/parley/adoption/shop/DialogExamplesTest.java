package io.parley.adoption.shop;

import static io.parley.adoption.Manual.block;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.ResultTable;
import io.parley.Side;
import io.parley.testing.TestBroker;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual's examples of dialogs, handlers and failures. */
public class DialogExamplesTest {
    @RegisterExtension
    final TestBroker broker = TestBroker.fromClasspath();

    private final List<Object> saved = new ArrayList<>();
    private final EntityManager db = SavedEntities.into(saved);
    private final Order order = new Order("7", "teapot");
    private BrokerConnection connection;

    public record Price(int cents) {}

    @BeforeEach
    void connect() {
        connection = broker.createConnection();
    }

    @Test
    void theReadmesOrderIsAnswered() {
        var service = new StockService();
        service.stock = new Stock();
        broker.register("StockQueue", service);
        place();
        broker.deliver();

        ReceivedMessage answer = broker.messages("OrderQueue").get(0);
        assertThat(saved).containsExactly(order);
        assertThat(answer.dialog().group().key()).contains("7");
        assertThat(answer.body().asXml(Reservation.class).held).isTrue();
    }

    @Test
    void explicitReceive() {
        Dialog dialog = begin();
        dialog.send("//shop/Price", Body.text("5"));
        dialog.end();
        broker.inTransaction(() -> {
            for (ReceivedMessage message : connection.queue("StockQueue").receive(100, Duration.ofSeconds(5))) {
                if (message.type().equals(MessageTypes.END_DIALOG)
                        || message.error().isPresent()) {
                    message.dialog().end();
                } else {
                    handle(message);
                }
            }
        });
        assertThat(saved).containsExactly("5");
        assertThat(connection.findDialog(dialog.conversationId(), Side.TARGET)).isEmpty();
    }

    @Test
    void aBatchHandler() {
        broker.register("StockQueue", this);
        begin().sendAll(Stream.of(new Price(1), new Price(2))
                .map(price -> Message.of("//shop/Price", Body.json(price)))
                .toList());
        broker.deliver();
        assertThat(saved).containsExactly(new Price(1), new Price(2));
    }

    @OnMessage("//shop/Price")
    public void store(List<Price> prices) {
        prices.forEach(db::persist);
    }

    @Test
    void aPoisonMessageIsReportedAndRetried() {
        connection.admin().apply(block("failures.md", "CREATE QUEUE StockQueue"));
        connection.admin().apply("""
                CREATE QUEUE AlertQueue;
                CREATE SERVICE [//shop/Alerts] ON QUEUE AlertQueue
                    ([http://schemas.microsoft.com/SQL/Notifications/PostEventNotification]);""");
        connection.admin().apply(block("failures.md", "CREATE EVENT NOTIFICATION"));
        var withoutStock = new StockService();
        broker.register("StockQueue", withoutStock);
        place();
        for (int attempt = 1; attempt <= 5; attempt++) {
            broker.deliver();
            assertThat(broker.failures()).extracting(FailedMessage::attempts).containsExactly(attempt);
            broker.advance(Duration.ofSeconds(10));
        }
        assertThat(broker.messages("AlertQueue").get(0).body().asText()).contains("BROKER_QUEUE_DISABLED");

        withoutStock.stock = new Stock();
        BrokerAdmin admin = connection.admin();
        admin.retry(admin.failures("StockQueue", 100).stream()
                .map(FailedMessage::id)
                .toList());
        broker.deliver();
        assertThat(broker.messages("OrderQueue")).hasSize(2);
    }

    @Test
    void scripts() {
        assertThat(connection.admin().apply(block("ddl.md", "CREATE MESSAGE TYPE")))
                .anyMatch(change -> change.contains("StockQueue"));
        assertThat(connection.admin().execute(block("command.md", "CREATE QUEUE Inbox")))
                .flatExtracting(ResultTable::rows)
                .containsExactly(List.of("Hello"));
    }

    private void handle(ReceivedMessage message) {
        saved.add(message.body().asText());
    }

    private Dialog begin() {
        return connection
                .newDialog("//shop/Orders", "//shop/Stock")
                .contract("//shop/Reservation")
                .begin();
    }

    private void place() {
        var checkout = new Checkout();
        checkout.broker = broker;
        checkout.db = db;
        broker.inTransaction(() -> checkout.place(order));
    }
}
