package io.parley.engine.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.DialogState;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.Side;
import io.parley.Validation;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** BEGIN DIALOG and SEND. */
class DialogTest extends Conformance {
    @Test
    @Proves("DLG-1")
    void nothingLeavesBeforeTheCommitAndARollbackUndoesAll() {
        Dialog undone = one.call(() -> send(begin(), "undone"));
        one.run(() -> record("undone"));
        assertThat(drain(SERVER)).isEmpty();
        one.rollback();
        assertRefused(8426, () -> send(undone, "more"));
        assertNothingIsLeft();

        one.run(() -> send(begin(), "kept"));
        one.run(() -> record("kept"));
        one.commit();
        assertThat(drain(SERVER)).containsExactly("kept");
        assertThat(ledger()).containsExactly("kept");
    }

    @Test
    @Proves("DLG-1")
    void aRollbackUndoesEveryVerb() {
        Talk talk = open();
        UUID group = talk.client().group().id();
        UUID elsewhere = begin().group().id();
        List<Consumer<Dialog>> verbs = List.of(
                dialog -> send(dialog, "undone"),
                dialog -> dialog.setTimer(ofMinutes(1)),
                dialog -> dialog.moveTo(elsewhere),
                dialog -> dialog.endWithError(1, "undone"),
                Dialog::end,
                Dialog::endWithCleanup);
        for (Consumer<Dialog> verb : verbs) {
            one.run(() -> verb.accept(talk.client()));
            one.rollback();
        }
        advance(ofHours(1));
        send(talk.client(), "there");
        send(talk.server(), "back");

        assertThat(talk.client().group().id()).isEqualTo(group);
        assertThat(take(SERVER)).extracting(ReceivedMessage::sequenceNumber).containsExactly(1L);
        assertThat(drain(CLIENT)).containsExactly("back");
    }

    @Test
    @Proves({"DLG-2", "SND-6"})
    void eachDirectionCountsFromZeroAndDeliversOnceInOrder() {
        Dialog client = send(begin(), "a");
        send(target(client), "x", "y");
        client.sendAll(List.of(note("b"), note("c")));

        assertThat(take(SERVER))
                .extracting(Conformance::label, ReceivedMessage::sequenceNumber)
                .containsExactly(tuple("a", 0L), tuple("b", 1L), tuple("c", 2L));
        assertThat(take(CLIENT))
                .extracting(Conformance::label, ReceivedMessage::sequenceNumber)
                .containsExactly(tuple("x", 0L), tuple("y", 1L));
        assertThat(drain(SERVER)).isEmpty();
    }

    @Test
    @Proves({"DLG-3", "STA-1", "STA-3"})
    void theTargetSideIsMadeByTheFirstMessageInAGroupOfItsOwn() {
        Dialog client = begin();
        Dialog related = newDialog().relatedTo(client).begin();

        assertThat(broker().newDialog("Client", "Nobody").begin().state()).isEqualTo(DialogState.STARTED_OUTBOUND);
        assertThat(broker().findDialog(client.conversationId(), Side.TARGET)).isEmpty();
        assertThat(drain(SERVER)).isEmpty();
        send(client, "a");
        send(related, "b");
        assertThat(client.state()).isEqualTo(DialogState.CONVERSING);
        assertThat(target(client).state()).isEqualTo(DialogState.CONVERSING);
        assertThat(List.of(
                        client.group().id(),
                        target(client).group().id(),
                        target(related).group().id()))
                .doesNotHaveDuplicates();
    }

    @Test
    @Proves("DLG-4")
    void theSidesShareOnlyTheConversationId() {
        Talk talk = open();

        assertThat(talk.server().conversationId()).isEqualTo(talk.client().conversationId());
        assertThat(talk.server().handle()).isNotEqualTo(talk.client().handle());
        assertThat(List.of(again(talk.client()), again(talk.server())))
                .extracting(Dialog::side, Dialog::service, Dialog::farService, Dialog::contract)
                .containsExactly(
                        tuple(Side.INITIATOR, "Client", "Server", "Talk"),
                        tuple(Side.TARGET, "Server", "Client", "Talk"));
    }

    @Test
    @Proves("DLG-7")
    void aContractThatTheTargetRefusesFailsADirectSendAndErrorsAHeldOne() {
        ddl("CREATE CONTRACT Unwanted (Note SENT BY ANY)");
        Dialog client = newDialog().contract("Unwanted").begin();
        assertRefused(8408, () -> send(client, "direct"), "Unwanted", "Server");
        assertThat(client.state()).isEqualTo(DialogState.STARTED_OUTBOUND);

        ddl("ALTER DATABASE CURRENT SET DISABLE_BROKER");
        send(client, "held");
        ddl("ALTER DATABASE CURRENT SET ENABLE_BROKER");
        settle();

        assertThat(drain(CLIENT)).containsExactly("error -8408");
        client.end();
        assertOnlyDeadLettersAreLeft("held");
    }

    @Test
    @Proves("SND-1")
    void aSendOutsideTheContractFailsAtOnceAndLeavesTheTransactionUsable() {
        Talk talk = open();
        one.run(() -> {
            assertRefused(8428, () -> talk.client().send(Message.of("Nothing")), "Nothing");
            assertRefused(8431, () -> talk.client().send(Message.of(MessageTypes.DEFAULT)), "Talk");
            assertRefused(8431, () -> talk.client().send(Message.of(MessageTypes.END_DIALOG)));
            assertRefused(8432, () -> talk.client().send(Message.of("Reply")), "Reply");
            assertRefused(8434, () -> talk.server().send(Message.of("Request")), "Request");
            talk.client().send("Request", Body.text("fine"));
        });
        one.commit();

        assertThat(take(SERVER)).extracting(ReceivedMessage::sequenceNumber).containsExactly(1L);
    }

    @Test
    @Proves("SND-2")
    void aSendOnSeveralDialogsIsAllOrNothing() {
        Dialog first = begin();
        Dialog second = begin();
        Talk over = open();
        over.server().end();
        one.run(() -> {
            assertRefused(8429, () -> broker().send(List.of(first, over.client(), second), note("none")));
            assertRefused(0, () -> broker().send(List.of(first, again(first)), note("twice")));
            broker().send(List.of(first, second), note("all"));
        });
        one.commit();

        assertThat(drain(SERVER)).containsExactly("all", "all");
    }

    @Test
    void aBatchIsAllOrNothing() {
        Dialog client = begin();
        one.run(() ->
                assertRefused(9615, () -> client.sendAll(List.of(note("a"), Message.of("Document", Body.xml("<"))))));
        one.commit();

        assertThat(client.state()).isEqualTo(DialogState.STARTED_OUTBOUND);
        assertThat(drain(SERVER)).isEmpty();
    }

    @Test
    void aMessageArrivesWithAllThatItWasSentWith() {
        Map<String, String> headers = Map.of("trace", "a\"b\\c\n\0é\uD83D\uDE00", "", " ");
        Instant before = Instant.ofEpochMilli(engine.clock().millis());
        Dialog client = begin();
        client.send(
                Message.of("Document", Body.xml("<é/>")).withHeaders(headers).withKey("'; key "));
        client.send(Message.of("Ping"));
        List<ReceivedMessage> both = take(SERVER);
        ReceivedMessage first = both.get(0);

        assertThat(first.headers()).isEqualTo(headers);
        assertThat(first.key()).contains("'; key ");
        assertThat(first.body().contentType()).contains("application/xml");
        assertThat(first.body().charset()).contains(UTF_8);
        assertThat(first.conversationHandle()).isEqualTo(target(client).handle());
        assertThat(first.conversationGroupId()).isEqualTo(target(client).group().id());
        assertThat(first.enqueueTime()).isBetween(before.minus(ofMinutes(1)), before.plus(ofMinutes(5)));
        assertThat(List.of(first.serviceId(), first.contractId(), first.typeId()))
                .doesNotContain(0)
                .doesNotHaveDuplicates();
        assertThat(both).extracting(ReceivedMessage::messageId).doesNotHaveDuplicates();
        assertThat(both.get(1).queuingOrder()).isGreaterThan(first.queuingOrder());
        assertThat(both.get(1).body().isEmpty()).isTrue();
        assertThat(both)
                .extracting(
                        ReceivedMessage::type,
                        ReceivedMessage::validation,
                        ReceivedMessage::service,
                        ReceivedMessage::attempt)
                .containsExactly(
                        tuple("Document", Validation.WELL_FORMED_XML, "Server", 1),
                        tuple("Ping", Validation.EMPTY, "Server", 1));
    }

    @Test
    void aServiceCanTalkToItself() {
        Dialog client =
                send(broker().newDialog("Server", "Server").contract("Talk").begin(), "there");
        take(SERVER).get(0).dialog().end();

        assertThat(take(SERVER)).extracting(ReceivedMessage::conversationHandle).containsExactly(client.handle());
        client.end();
        assertNothingIsLeft();
    }
}
