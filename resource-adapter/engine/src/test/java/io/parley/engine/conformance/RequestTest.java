package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.Gate;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.Unchecked;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Request and reply. */
class RequestTest extends Conformance {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private CompletableFuture<ReceivedMessage> ask(String text) {
        return newDialog().request(note(text), TIMEOUT).toCompletableFuture();
    }

    private static Probe answering() {
        return new Probe(message -> send(message.dialog(), "re " + label(message)));
    }

    private static String reply(CompletableFuture<ReceivedMessage> stage) {
        eventually(() -> assertThat(stage).isDone());
        return label(stage.join());
    }

    private static void assertFails(
            CompletableFuture<ReceivedMessage> stage, Class<? extends Exception> type, String words) {
        assertThat(stage)
                .failsWithin(Pending.PATIENCE)
                .withThrowableOfType(ExecutionException.class)
                .havingCause()
                .isInstanceOf(type)
                .withMessageContaining(words);
    }

    @Test
    void theStageGetsTheReplyAndTheBrokerEndsTheDialog() {
        activate(SERVER, answering());
        var ofTheClient = new Probe();
        activate(CLIENT, ofTheClient);
        String longText = "x".repeat(700_000);

        assertThat(reply(ask("price"))).isEqualTo("re price");
        CompletableFuture<ReceivedMessage> longReply = ask(longText);
        eventually(() -> assertThat(longReply).isDone());
        assertNothingIsLeft();
        assertThat(reply(longReply)).isEqualTo("re " + longText);
        assertThat(ofTheClient.calls).isEmpty();
    }

    @Test
    void aRequestLeavesWithItsTransaction() {
        var probe = answering();
        activate(SERVER, probe);
        CompletableFuture<ReceivedMessage> undone = one.call(() -> ask("undone"));
        CompletableFuture<ReceivedMessage> committed = other.call(() -> ask("committed"));
        settle();
        assertThat(probe.calls).isEmpty();
        one.rollback();
        other.commit();

        assertFails(undone, BrokerException.class, "did not commit");
        assertThat(reply(committed)).isEqualTo("re committed");
        assertNothingIsLeft();
    }

    @Test
    void waitersHoldNoConnectionAndNoThread() {
        long connections = platform.connectionsInUse();
        List<CompletableFuture<ReceivedMessage>> stages =
                IntStream.range(0, 200).mapToObj(i -> ask("q" + i)).toList();
        awaitIdle();
        assertThat(platform.connectionsInUse()).isEqualTo(connections);

        activate(new ReaderSettings(SERVER, 3, 100, 1, 0), answering());
        IntStream.range(0, 200).forEach(i -> assertThat(reply(stages.get(i))).isEqualTo("re q" + i));
        assertNothingIsLeft();
    }

    @Test
    void atTheTimeOutTheStageFailsAndALateReplyIsADeadLetter() {
        engine.clock().stop();
        CompletableFuture<ReceivedMessage> stage = ask("slow");
        advance(TIMEOUT.minusMillis(1));
        assertThat(stage).isNotDone();
        advance(Duration.ofMillis(1));
        assertFails(stage, TimeoutException.class, "No reply came within PT1M");

        activate(SERVER, answering());
        assertOnlyDeadLettersAreLeft("re slow");
    }

    @Test
    void theTimeOutIsKeptWhileTheDatabaseDoesNotAnswer() {
        restart(EngineSettings.DEFAULT);
        CompletableFuture<ReceivedMessage> stage = ask("slow");
        one.run(() -> ddl("ALTER SERVICE Server ON QUEUE ClientQueue"));
        engine.clock().advance(TIMEOUT);

        assertFails(stage, TimeoutException.class, "No reply");
    }

    @Test
    void aReplyToACancelledStageIsADeadLetterThatARetryGivesToTheQueue() {
        ask("unwanted").cancel(false);
        send(take(SERVER).get(0).dialog(), "re unwanted");
        assertThat(failures()).singleElement().extracting(FailedMessage::queue).isEqualTo(CLIENT);

        admin().retry(failures().get(0).id());
        assertThat(drain(CLIENT)).containsExactly("re unwanted", "end");
    }

    @Test
    void anErrorOrAnEndFailsTheStageAndOnlyTheFirstReplyCounts() {
        activate(SERVER, new Probe(message -> {
            switch (label(message)) {
                case "refuse" -> message.dialog().endWithError(42, "no such price");
                case "ignore" -> message.dialog().end();
                default -> send(message.dialog(), "first", "second").end();
            }
        }));

        CompletableFuture<ReceivedMessage> refused = ask("refuse");
        assertFails(refused, BrokerException.class, "no such price (error 42)");
        assertFails(ask("ignore"), BrokerException.class, "without a reply");
        assertThat(reply(ask("chatter"))).isEqualTo("first");
        assertOnlyDeadLettersAreLeft("second");
    }

    @Test
    void theRequestsOfAServerThatHasGoneAreEndedByAnother() {
        List<CompletableFuture<ReceivedMessage>> stages = List.of(ask("1"), ask("2"), ask("3"));
        restart();
        stages.forEach(stage -> assertFails(stage, BrokerException.class, "stopped"));
        activate(SERVER, answering());
        assertThat(deadLetters()).isEmpty();

        advance(TIMEOUT.plusSeconds(10));
        assertOnlyDeadLettersAreLeft("re 1", "re 2", "re 3");
    }

    @Test
    void anotherServerMayHandleTheRequest() {
        assumeTrue(kind.isShared());
        restart(EngineSettings.DEFAULT);
        try (Engine second = Engine.start(EngineSettings.DEFAULT, platform.host())) {
            second.activate(new ReaderSettings(SERVER, 2, 100, 1, 0), Program.of(answering()));
            List<CompletableFuture<ReceivedMessage>> stages = IntStream.range(0, 40)
                    .mapToObj(i -> (i % 2 == 0 ? engine : second)
                            .createConnection()
                            .newDialog("Client", "Server")
                            .contract("Talk")
                            .request(note("q" + i), TIMEOUT)
                            .toCompletableFuture())
                    .toList();

            IntStream.range(0, 40).forEach(i -> assertThat(reply(stages.get(i))).isEqualTo("re q" + i));
        }
    }

    @Test
    void aCallbackThatBlocksHoldsUpNoOtherReply() {
        Gate gate = newGate();
        CompletableFuture<Void> blocking = ask("first")
                .thenRun(() -> Unchecked.call(() -> {
                    gate.pass();
                    return true;
                }));
        activate(SERVER, answering());
        eventually(() -> assertThat(gate.waiting()).isOne());

        assertThat(reply(ask("second"))).isEqualTo("re second");
        assertThat(blocking).isNotDone();
    }

    @Test
    void aMistakeLeavesNoDialogAndTheTransactionUsable() {
        one.run(() -> {
            assertRefused(8432, () -> newDialog().request(Message.of("Reply"), TIMEOUT));
            assertRefused(9615, () -> newDialog().request(Message.of("Document", Body.xml("<open>")), TIMEOUT));
            assertRefused(8410, () -> newDialog().request(note("x"), Duration.ZERO), "time-out");
            assertRefused(0, () -> newDialog().groupKey("g").request(note("x"), TIMEOUT), "group");
            assertRefused(0, () -> newDialog().request(note("x").withDeduplicationId("x"), TIMEOUT), "deduplication");
            record("usable");
        });
        one.commit();

        assertThat(ledger()).containsExactly("usable");
        assertNothingIsLeft();
    }
}
