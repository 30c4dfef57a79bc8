package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Channel;
import io.parley.ConversationGroup;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.ReceivedMessage;
import io.parley.engine.activation.Readers;
import io.parley.engine.conformance.Probe;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChannelTest extends OneWay {
    @Test
    void aKeyKeepsOneDialogAndItsOrder() {
        channel().send(keyed("a", "a1"));
        channel().sendAll(List.of(keyed("b", "b1"), keyed("a", "a2"), keyed("b", "b2")));
        channel().send(keyed("a", "a3"));

        assertThat(rows("side")).isEqualTo(4);
        List<ReceivedMessage> first = take(SERVER);
        assertThat(labels(first)).containsExactly("a1", "a2", "a3");
        assertThat(first).allSatisfy(message -> assertThat(message.key()).contains("a"));
        assertThat(drain(SERVER)).containsExactly("b1", "b2");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aRollbackSendsNothing() {
        one.run(() -> channel().sendAll(List.of(keyed("a", "keyed"), note("keyless"))));
        assertThat(drain(SERVER)).isEmpty();
        one.rollback();

        assertNothingIsLeft();
    }

    @Test
    void keysAreSentAndReceivedInParallel() {
        one.run(() -> channel().send(keyed("a", "a1")));
        other.run(() -> channel().send(keyed("b", "b1")));
        one.commit();
        other.commit();

        assertThat(take(one, SERVER)).containsExactly("a1");
        assertThat(take(other, SERVER)).containsExactly("b1");
        channel().send(keyed("a", "sent while its key is being read"));
    }

    @Test
    void sendersOfOneKeyTakeTurnsOnEveryServer() {
        withSecondServer(second -> {
            Channel there = second.createConnection().channel("Client", "Server", "Talk");
            for (String round : List.of("new", "reused")) {
                one.run(() -> channel().send(keyed("a", round + " 1")));
                var waiting = other.blocked(() -> there.send(keyed("a", round + " 2")));
                one.commit();
                waiting.result();
                other.commit();
            }
        });

        assertThat(labels(take(SERVER))).containsExactly("new 1", "new 2", "reused 1", "reused 2");
    }

    @Test
    void keysThatDifferOnlyInCaseOrBlanksAreDifferent() {
        channel()
                .sendAll(Stream.of("a", "A", "a ", "")
                        .map(key -> keyed(key, "x"))
                        .toList());

        assertThat(rows("side")).isEqualTo(8);
    }

    @Test
    void aKeyHasNothingToDoWithTheGroupKeyOfAnOrdinaryDialog() {
        one.run(() -> newDialog().groupKey("a").begin());
        channel().send(keyed("a", "a1"));

        assertThat(drain(SERVER)).containsExactly("a1");
    }

    @Test
    void keylessSendsNeverWaitAndLeaveNothingOnceReceived() {
        one.run(() -> channel().send(note("first")));
        other.run(() -> channel().send("Note", Body.text("second")));
        other.commit();
        assertThat(drain(SERVER)).containsExactly("second");
        one.commit();

        assertThat(drain(SERVER)).containsExactly("first");
        assertThat(rows("side")).isZero();
        assertNothingIsLeft();
    }

    @Test
    void aDelayedMessageHoldsUpItsKeyAndNothingElse() {
        Duration delay = Duration.ofHours(1);
        channel()
                .sendAll(List.of(
                        note("late").withDelay(delay),
                        note("prompt"),
                        keyed("a", "a1").withDelay(delay),
                        keyed("a", "a2"),
                        keyed("b", "b1")));

        assertThat(drain(SERVER)).containsExactly("prompt", "b1");
        advance(Duration.ofMinutes(30));
        channel().send(keyed("a", "a3"));
        assertThat(drain(SERVER)).isEmpty();
        advance(Duration.ofMinutes(31));
        assertThat(drain(SERVER))
                .containsExactlyInAnyOrder("late", "a1", "a2", "a3")
                .containsSequence("a1", "a2", "a3");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aParkedMessageHoldsUpItsKeyAndNothingElse() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        channel().sendAll(List.of(note("bad"), note("good"), keyed("a", "bad a1"), keyed("a", "a2"), keyed("b", "b1")));
        var probe = Probe.failingOnBad();
        activate(SERVER, probe);
        advance(IDLE);
        advance(IDLE);
        channel().send(keyed("a", "a3"));
        settle();
        assertThat(probe.calls).containsExactlyInAnyOrder("bad", "good", "bad a1", "b1");

        probe.mend();
        probe.calls.clear();
        admin().retry(failures().stream().map(FailedMessage::id).toList());
        settle();
        assertThat(probe.calls)
                .containsExactlyInAnyOrder("bad", "bad a1", "a2", "a3")
                .containsSubsequence("bad a1", "a2", "a3");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void deadLettersCanBeRetriedAfterTheirDialogsHaveGone() {
        poison("MAX_ATTEMPTS = 1, ACTION = DEAD_LETTER");
        channel().sendAll(List.of(note("bad"), keyed("a", "bad a1"), keyed("a", "a2")));
        Readers readers = activate(SERVER, Probe.failingOnBad());
        advance(IDLE);
        readers.close();
        assertThat(rows("side")).isZero();

        admin().retry(failures().stream().map(FailedMessage::id).toList());
        assertThat(drain(SERVER)).containsExactlyInAnyOrder("bad", "bad a1");
        assertNothingIsLeft();
    }

    @Test
    void aHandlerCanNeitherEndNorAnswerOnTheDialog() {
        channel().sendAll(List.of(keyed("a", "a1"), note("keyless")));
        for (int i = 0; i < 2; i++) {
            platform.commit(() -> {
                Dialog dialog = queue(SERVER).receive(1).get(0).dialog();
                assertThat(dialog.farService()).isEqualTo("Client");
                assertRefused(0, dialog::end, "END CONVERSATION", "channel");
                assertRefused(0, () -> dialog.endWithError(1, "no"), "channel");
                assertRefused(0, dialog::endWithCleanup, "channel");
                assertRefused(0, () -> dialog.send(note("reply")), "SEND", "one-way");
                assertRefused(0, () -> dialog.setTimer(Duration.ZERO), "channel");
                assertRefused(0, () -> dialog.moveTo(UUID.randomUUID()), "channel");
            });
        }

        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aLoopOverOneGroupEndsWhenAKeylessMessageHasTakenItsGroupWithIt() {
        channel().send(note("only"));
        platform.commit(() -> {
            ConversationGroup group = queue(SERVER).lockNextGroup(Duration.ZERO).orElseThrow();
            List<ReceivedMessage> messages = queue(SERVER).receive(group, ALL);
            assertThat(labels(messages)).containsExactly("only");
            assertThat(queue(SERVER).receive(group, ALL)).isEmpty();
            assertThat(queue(SERVER).receive(messages.get(0).dialog(), ALL)).isEmpty();
        });

        assertNothingIsLeft();
    }

    @Test
    void aWrongSendThrowsAndLeavesTheTransactionUsable() {
        ddl("CREATE CONTRACT Unwanted (Note SENT BY INITIATOR)");
        Message good = keyed("a", longText("never"));
        platform.commit(() -> {
            assertRefused(
                    8423, () -> broker().channel("Clint", "Server", "Talk").send(good), "Client");
            assertRefused(
                    8425, () -> broker().channel("Client", "Server", "Tlak").send(good), "Tlak");
            assertRefused(8412, () -> broker().channel("Client", "", "Talk"));
            assertRefused(
                    8408, () -> broker().channel("Client", "Server", "Unwanted").send(good), "Unwanted");
            assertRefused(8432, () -> channel().sendAll(List.of(good, Message.of("Reply"))), "Reply");
            assertRefused(9615, () -> channel().sendAll(List.of(good, Message.of("Document", Body.xml("<open>")))));
            channel().send(keyed("a", "kept"));
        });

        assertThat(drain(SERVER)).containsExactly("kept");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void messagesWaitForATargetThatIsOffOrMissing() {
        admin().pause(SERVER);
        channel().sendAll(List.of(keyed("a", "a1"), note("keyless")));
        broker().channel("Client", "Later", "Talk").sendAll(List.of(keyed("a", "later 1"), note("later keyless")));
        advance(IDLE);
        advance(IDLE);
        channel().send(keyed("a", "a2"));

        admin().resume(SERVER);
        ddl("CREATE SERVICE Later ON QUEUE ServerQueue (Talk)");
        settle();
        assertThat(drain(SERVER))
                .containsExactlyInAnyOrder("a1", "a2", "keyless", "later 1", "later keyless")
                .containsSubsequence("a1", "a2");
        assertNothingIsLeftOnceIdle();
    }
}
