package io.parley.adoption.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.testing.TestBroker;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual's example of request and reply. */
public class RequestExamplesTest {
    @RegisterExtension
    final TestBroker broker = TestBroker.fromScript("""
            CREATE MESSAGE TYPE Ask;
            CREATE MESSAGE TYPE Price;
            CREATE CONTRACT Pricing (Ask SENT BY INITIATOR, Price SENT BY TARGET);
            CREATE QUEUE WebQueue;
            CREATE QUEUE PricingQueue;
            CREATE SERVICE Web ON QUEUE WebQueue;
            CREATE SERVICE Pricing ON QUEUE PricingQueue (Pricing);""");

    /** Answers requests. */
    public static class Pricing {
        @OnMessage("Ask")
        public void quote(String article, Dialog dialog) {
            dialog.send("Price", Body.text(priceOf(article)));
        }

        private static String priceOf(String article) {
            return article + ": 12.50";
        }
    }

    private CompletionStage<ReceivedMessage> ask(Body body) {
        BrokerConnection connection = broker.createConnection();
        CompletionStage<ReceivedMessage> reply = connection
                .newDialog("Web", "Pricing")
                .contract("Pricing")
                .request(Message.of("Ask", body), Duration.ofSeconds(5));
        return reply;
    }

    @Test
    void aReply() {
        broker.register("PricingQueue", new Pricing());
        CompletionStage<ReceivedMessage> reply = ask(Body.text("teapot"));
        broker.deliver();

        assertThat(reply)
                .isCompletedWithValueMatching(message -> message.body().asText().equals("teapot: 12.50"));
    }

    @Test
    void aTimeOut() {
        CompletionStage<ReceivedMessage> reply = ask(Body.text("teapot"));
        broker.advance(Duration.ofSeconds(4));
        assertThat(reply).isNotDone();
        broker.advance(Duration.ofSeconds(1));

        assertThat(reply).isCompletedExceptionally();
    }
}
