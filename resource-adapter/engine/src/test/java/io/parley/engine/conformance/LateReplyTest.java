package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.OnError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a handler sends to a peer that has gone is kept, and fails nothing. */
class LateReplyTest extends Conformance {
    @ParameterizedTest
    @ValueSource(strings = {"end", "end with error", "expiry"})
    void itBecomesADeadLetterAndTheHandlerCommits(String how) {
        Dialog client = askAndLeave(how);
        var probe =
                new Probe(message -> {
                    record("answered");
                    send(message.dialog(), "answer", "more");
                }) {
                    @OnError
                    public void failed(Dialog dialog) {}
                };
        activate(SERVER, probe);

        assertThat(deadLetters()).containsExactlyInAnyOrder("answer", "more");
        assertThat(failures()).extracting(FailedMessage::sequenceNumber).containsExactlyInAnyOrder(0L, 1L);
        assertThat(failures()).allSatisfy(letter -> assertThat(letter.reason()).contains("A handler sent it when"));
        assertThat(probe.attempts).containsExactly(1);
        assertThat(ledger()).containsExactly("answered");
        assertThat(admin().queueStatus(SERVER).enabled()).isTrue();
        if (how.equals("expiry")) {
            assertThat(drain(CLIENT)).containsExactly("error -8489");
            client.end();
        }
        assertOnlyDeadLettersAreLeft("answer", "more");
    }

    @ParameterizedTest
    @ValueSource(strings = {"end", "end with error", "expiry"})
    void aTimerThatIsSetForTheAnswerFailsNothingEither(String how) {
        poison("MAX_ATTEMPTS = 1, ACTION = DISABLE_QUEUE");
        askAndLeave(how);
        var probe =
                new Probe(message -> {
                    record("answered");
                    send(message.dialog(), "answer").setTimer(ofMinutes(1));
                }) {
                    @OnError
                    public void failed(Dialog dialog) {}
                };

        activate(SERVER, probe);

        assertThat(deadLetters()).containsExactly("answer");
        assertThat(ledger()).containsExactly("answered");
        assertThat(admin().queueStatus(SERVER).enabled()).isTrue();
    }

    @Test
    void aRetryGivesItToThePeerAfterAll() {
        send(begin(), "question").end();
        activate(SERVER, new Probe(message -> send(message.dialog(), "answer")));

        admin().retry(failures().get(0).id());

        assertThat(drain(CLIENT)).containsExactly("answer", "end");
    }

    @Test
    void aSendAfterAnExplicitReceiveIsStillRefused() {
        send(begin(), "question").end();

        platform.commit(() -> {
            Dialog server = queue(SERVER).receive(1).get(0).dialog();
            assertRefused(8429, () -> send(server, "answer"));
        });
    }

    @Test
    void aHandlerCannotSendAfterItsOwnEnd() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        send(begin(), "question");
        activate(SERVER, new Probe(message -> {
            message.dialog().end();
            send(message.dialog(), "answer");
        }));

        assertThat(failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure.reason()).contains("8429"));
    }

    private Dialog askAndLeave(String how) {
        Dialog client = send(newDialog().lifetime(ofHours(1)).begin(), "question");
        switch (how) {
            case "end" -> client.end();
            case "end with error" -> client.endWithError(1, "too late");
            default -> advance(ofHours(2));
        }
        return client;
    }
}
