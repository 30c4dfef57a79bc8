package io.parley.adoption.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.testing.TestBroker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StockServiceTest {
    @RegisterExtension
    final TestBroker broker = TestBroker.fromClasspath();

    @Test
    void stockAnswersAndEnds() {
        var service = new StockService();
        service.stock = new Stock();
        broker.register("StockQueue", service);
        broker.createConnection()
                .newDialog("//shop/Orders", "//shop/Stock")
                .contract("//shop/Reservation")
                .begin()
                .send("//shop/Reserve", Body.xml("<reservation><item>teapot</item></reservation>"));

        broker.deliver();

        assertThat(broker.messages("OrderQueue"))
                .extracting(ReceivedMessage::type)
                .containsExactly("//shop/Reserved", MessageTypes.END_DIALOG);
    }
}
