package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.FailedMessage;
import io.parley.OnMessage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A handler gets what was sent, or is not called. */
class BindingTest extends Conformance {
    public record Payout(String account, long cents) {}

    public class Paying {
        @OnMessage
        public void pay(Payout payout) {
            record(payout.account() + " " + payout.cents());
        }
    }

    @Test
    void aBodyThatDoesNotFitIsAFailedAttemptThatNamesTheField() {
        poison("MAX_ATTEMPTS = 1, ACTION = DEAD_LETTER");
        for (Body body : List.of(
                Body.xml(new Payout("xml", 5)),
                Body.json(new Payout("json", 6)),
                Body.xml("<payout><account>a</account><amount>7</amount></payout>"),
                Body.json("{\"account\": \"a\", \"cents\": 7.5}"))) {
            begin().send("Note", body);
        }
        activate(SERVER, new Paying());

        eventually(() -> assertThat(failures())
                .extracting(FailedMessage::reason)
                .satisfiesExactlyInAnyOrder(
                        reason -> assertThat(reason).contains("payout/cents is missing"),
                        reason -> assertThat(reason).contains("$.cents is '7.5'")));
        assertThat(ledger()).containsExactlyInAnyOrder("xml 5", "json 6");
    }
}
