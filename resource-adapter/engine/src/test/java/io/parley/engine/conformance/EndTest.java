package io.parley.engine.conformance;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerError;
import io.parley.Dialog;
import io.parley.DialogState;
import io.parley.FailedMessage;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.engine.validation.XmlFragments;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

/** END CONVERSATION in its three forms, and the states that it leads through. */
class EndTest extends Conformance {
    @Test
    @Proves({"STA-3", "STA-4", "STA-7", "SYS-3", "SYS-4"})
    void anEndFollowsTheMessagesAndTheDialogGoesWhenBothHaveEnded() {
        Dialog client = send(begin(), "a", "b");
        Dialog server = target(client);
        client.end();

        assertThat(client.state()).isEqualTo(DialogState.CLOSED);
        assertThat(server.state()).isEqualTo(DialogState.DISCONNECTED_INBOUND);
        assertRefused(8429, () -> send(client, "late"));
        assertRefused(8429, () -> send(server, "late"));
        assertRefused(8427, client::end);
        List<ReceivedMessage> received = take(SERVER);
        assertThat(labels(received)).containsExactly("a", "b", "end");
        assertThat(received.get(2).sequenceNumber()).isEqualTo(2);
        assertThat(received.get(2).body().isEmpty()).isTrue();

        server.end();
        assertThat(server.state()).isEqualTo(DialogState.CLOSED);
        assertThat(drain(CLIENT)).isEmpty();
        assertRefused(8426, server::end);
        assertNothingIsLeft();
    }

    @Test
    @Proves("STA-1")
    void endingADialogThatNeverSentTellsNobody() {
        begin().end();
        begin().endWithError(1, "never mind");

        assertThat(drain(SERVER)).isEmpty();
        assertNothingIsLeft();
    }

    @Test
    @Proves("END-1")
    void unreadMessagesLeaveTheQueueAsDeadLetters() {
        Talk talk = open();
        send(talk.client(), "a", "b");
        talk.server().end();

        assertThat(queue(SERVER).peek(ALL)).isEmpty();
        assertThat(deadLetters()).containsExactly("a", "b");
        assertThat(failures().get(0))
                .extracting(
                        FailedMessage::queue,
                        FailedMessage::fromService,
                        FailedMessage::toService,
                        FailedMessage::attempts)
                .containsExactly(SERVER, "Client", "Server", 0);
        talk.client().end();
        assertOnlyDeadLettersAreLeft("a", "b");
    }

    @Test
    @Proves("END-1")
    void anErrorThatComesAfterTheEndBecomesADeadLetter() {
        admin().pause(SERVER);
        Dialog client = begin();
        client.send("Document", Body.xml("<unclosed>"));
        client.end();
        admin().resume(SERVER);
        settle();

        assertThat(drain(CLIENT)).isEmpty();
        assertOnlyDeadLettersAreLeft("<unclosed>", "error -9615");
    }

    @Test
    @Proves({"END-2", "STA-5"})
    void anEndWaitsBehindTheTransmissionQueue() {
        admin().pause(SERVER);
        Dialog client = send(begin(), "a", "b");
        client.end();

        assertThat(client.state()).isEqualTo(DialogState.DISCONNECTED_OUTBOUND);
        assertRefused(8429, () -> send(client, "late"));
        assertRefused(8427, client::end);
        admin().resume(SERVER);
        settle();
        assertThat(client.state()).isEqualTo(DialogState.CLOSED);
        List<ReceivedMessage> received = take(SERVER);
        assertThat(labels(received)).containsExactly("a", "b", "end");
        received.get(0).dialog().end();
        assertNothingIsLeft();
    }

    @Test
    @Proves("END-3")
    void anEndWithAnErrorGivesUpWhatWasNotTransmitted() {
        Talk talk = open();
        admin().pause(SERVER);
        send(talk.client(), "held");
        talk.client().endWithError(42, "cancelled");
        admin().resume(SERVER);
        settle();

        assertThat(drain(SERVER)).containsExactly("error 42");
        talk.server().end();
        assertOnlyDeadLettersAreLeft("held");
    }

    @Test
    @Proves("END-4")
    void theSecondEndSendsNothingEvenWithAnError() {
        Talk talk = open();
        talk.client().end();
        talk.server().endWithError(42, "too late");

        assertThat(drain(CLIENT)).isEmpty();
        assertOnlyDeadLettersAreLeft("error 42");
    }

    @Test
    @Proves("END-5")
    void messagesThatWaitForAPeerThatEndsAreNotTransmitted() {
        Talk talk = open();
        admin().pause(SERVER);
        send(talk.client(), "held");
        talk.server().end();
        admin().resume(SERVER);
        settle();

        assertThat(queue(SERVER).peek(ALL)).isEmpty();
        assertThat(drain(CLIENT)).containsExactly("end");
        talk.client().end();
        assertOnlyDeadLettersAreLeft("held");
    }

    @Test
    @Proves("END-6")
    void cleanupErasesASideWithItsMessagesAndTellsNobody() {
        Talk talk = open();
        send(talk.server(), "unread");
        admin().pause(SERVER);
        send(talk.client(), "held");
        talk.client().setTimer(ofMinutes(1));
        talk.client().endWithCleanup();
        admin().resume(SERVER);
        advance(ofHours(1));

        assertThat(drain(CLIENT)).isEmpty();
        assertThat(drain(SERVER)).isEmpty();
        assertThat(talk.server().state()).isEqualTo(DialogState.CONVERSING);
        talk.server().end();
        assertNothingIsLeft();
    }

    @Test
    @Proves("END-6")
    void cleanupWorksOnASideThatHasEnded() {
        admin().pause(SERVER);
        Dialog client = send(begin(), "held");
        client.end();
        client.endWithCleanup();

        assertNothingIsLeft();
    }

    @Test
    void aSendToASideThatWasCleanedUpComesBackAsAnError() {
        Talk talk = open();
        talk.server().endWithCleanup();
        send(talk.client(), "to nobody");
        settle();

        assertThat(drain(CLIENT)).containsExactly("error -8462");
        talk.client().end();
        assertOnlyDeadLettersAreLeft("to nobody");
    }

    @Test
    @Proves({"STA-6", "DLG-6", "SYS-2"})
    void anErrorOvertakesUnreadMessagesAndTheSideMustStillEnd() {
        Dialog client = send(begin(), "a", "b");
        Dialog server = target(client);
        client.endWithError(42, "cancelled");

        assertThat(server.state()).isEqualTo(DialogState.ERROR);
        assertRefused(8429, () -> send(server, "late"));
        assertThat(labels(platform.inTransaction(() -> queue(SERVER).receive(1))))
                .containsExactly("error 42");
        assertThat(drain(SERVER)).containsExactly("a", "b");
        advance(ofDays(30));
        assertThat(server.state()).isEqualTo(DialogState.ERROR);
        server.end();
        assertNothingIsLeft();
    }

    @Test
    @Proves({"SYS-5", "SYS-6"})
    void anErrorsBodyIsServiceBrokersXml() {
        String description = "<no> & \"never\" é\uD83D\uDE00\r\n";
        open().client().endWithError(42, description);
        ReceivedMessage error = take(SERVER).get(0);
        var root = (Element) XmlFragments.parse(error.body()).getFirstChild();

        assertThat(error.error()).contains(new BrokerError(42, description));
        assertThat(new String(error.body().asBytes(), UTF_16LE)).startsWith("\uFEFF<");
        assertThat(root.getLocalName()).isEqualTo("Error");
        assertThat(root.getElementsByTagNameNS(MessageTypes.ERROR, "Code")
                        .item(0)
                        .getTextContent())
                .isEqualTo("42");
        assertThat(root.getElementsByTagNameNS(MessageTypes.ERROR, "Description")
                        .item(0)
                        .getTextContent())
                .isEqualTo(description);
    }

    @Test
    void aDescriptionWithCharactersThatXmlLacksIsRefused() {
        Dialog client = open().client();
        assertRefused(8422, () -> client.endWithError(42, "bell \7"), "U+0007 at position 6");
        client.endWithError(42, "x".repeat(3000));

        assertThat(take(SERVER).get(0).error().orElseThrow().description()).isEqualTo("x".repeat(3000));
    }
}
