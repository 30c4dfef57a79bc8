package io.parley.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.Leased;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Leased handlers in the test kit. */
class LeasedHandlerTest {
    @RegisterExtension
    final TestBroker broker = TestBroker.fromScript("""
            CREATE QUEUE Calls;
            CREATE QUEUE Answers;
            CREATE SERVICE Callee ON QUEUE Calls ([DEFAULT]);
            CREATE SERVICE Caller ON QUEUE Answers;""");

    /** Its first call times out. */
    public static class Callee implements ServiceProgram {
        @OnMessage
        @Leased
        public String call(String text, ReceivedMessage message) throws IOException {
            if (!message.mayHaveRun()) {
                throw new IOException("timed out");
            }
            return text + " in attempt " + message.attempt();
        }

        @OnResult
        public void answer(String result, Dialog dialog) {
            dialog.send(MessageTypes.DEFAULT, Body.text(result));
        }
    }

    @Test
    void deliverMakesTheCallAndCommitsItsResult() {
        broker.register("Calls", new Callee());
        broker.createConnection().newDialog("Caller", "Callee").begin().send(MessageTypes.DEFAULT, Body.text("paid"));

        broker.deliver();
        assertThat(broker.messages("Answers")).isEmpty();
        broker.advance(Duration.ofSeconds(1));
        broker.deliver();

        assertThat(broker.messages("Answers"))
                .extracting(answer -> answer.body().asText())
                .containsExactly("paid in attempt 2");
    }
}
