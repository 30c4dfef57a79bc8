package io.parley.engine.transport;

import static io.parley.engine.testing.Pending.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** Expiry and requests between two brokers. */
class RemoteTimingTest extends Network {
    private static Message text(String text) {
        return Message.of(TestNode.TEXT, Body.text(text));
    }

    @Test
    void aMessageExpiresInTheOtherBroker() {
        TestNode a = node("a").plain();
        TestNode b = node("b").plain().route(a);
        a.route(b)
                .connection()
                .channel("a", "b", "C")
                .sendAll(List.of(
                        text("late").withKey("k").withTimeToLive(Duration.ofMinutes(2)),
                        text("next").withKey("k")));
        a.drained();
        b.engine().clock().advance(Duration.ofMinutes(2));

        assertThat(b.texts(1)).containsExactly("next");
        assertThat(b.deadLetters())
                .extracting(letter -> letter.message().body().asText())
                .containsExactly("late");
    }

    @Test
    void anotherBrokerAnswersARequest() {
        TestNode a = node("a").plain();
        TestNode b = node("b").plain().route(a);
        CompletionStage<ReceivedMessage> reply =
                a.route(b).dialogTo("b").encryption(false).request(text("price"), Duration.ofHours(1));
        TestNode.say(b.receive().dialog(), "12.50");

        assertThat(reply)
                .succeedsWithin(PATIENCE)
                .satisfies(message -> assertThat(message.body().asText()).isEqualTo("12.50"));
        assertThat(b.receive().type()).isEqualTo(MessageTypes.END_DIALOG);
    }
}
