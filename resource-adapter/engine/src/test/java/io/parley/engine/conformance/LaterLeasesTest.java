package io.parley.engine.conformance;

import static io.parley.MessageSelector.text;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.Leased;
import io.parley.Message;
import io.parley.OnError;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.Executions;
import io.parley.engine.testing.Faults;
import io.parley.engine.testing.Gate;
import io.parley.engine.testing.TestPlatform;
import io.parley.engine.testing.Unchecked;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A reader that has just made a leased call takes its next lease without a look at the message. The rules are the same. */
class LaterLeasesTest extends Conformance {
    /** Notes each call, with its attempt and a question mark if it may have run before. */
    public class Payer {
        final List<String> calls = new CopyOnWriteArrayList<>();
        volatile Consumer<String> inCall = text -> {};
        volatile Consumer<String> inResult = text -> {};
        volatile Consumer<String> record = LaterLeasesTest.this::record;
        volatile Gate result;

        @OnMessage("Note")
        @Leased
        public void pay(String text, ReceivedMessage message) {
            calls.add(text + message.attempt() + (message.mayHaveRun() ? "?" : ""));
            inCall.accept(text);
        }

        @OnResult("Note")
        public void paid(String text) throws Exception {
            if (result != null) {
                result.pass();
            }
            inResult.accept(text);
            record.accept(text);
        }

        @OnMessage("Request")
        public void plain(String text, ReceivedMessage message) {
            calls.add("plain " + text + message.attempt());
        }

        @OnError
        public void error() {
            calls.add("error");
        }
    }

    private final Payer payer = new Payer();

    @BeforeEach
    void stopTheClock() {
        engine.clock().stop();
    }

    @Test
    void aLeaseAndItsEndAreOneStatementEach() {
        assertThat(statementsBetweenTwoCalls(message -> message))
                .satisfiesExactly(
                        sql -> assertThat(sql).contains("take_leased"),
                        sql -> assertThat(sql).contains("lease"));
    }

    @Test
    void aTimeToLiveAddsOnlyTheDeletionOfItsRow() {
        assertThat(statementsBetweenTwoCalls(message -> message.withTimeToLive(ofSeconds(3600))))
                .hasSizeBetween(2, 3)
                .allMatch(sql -> sql.contains("lease") || sql.contains("expiry"));
    }

    private List<String> statementsBetweenTwoCalls(UnaryOperator<Message> options) {
        assumeTrue(kind.isShared(), "Derby has no round trips to count");
        open().server().send(note("expired, and in another queue").withTimeToLive(ofMillis(1)));
        broker().channel("Client", "Server", "Talk")
                .sendAll(Stream.of("a", "b", "c", "d")
                        .map(text -> options.apply(note(text).withKey("key")))
                        .toList());
        engine.close();
        List<String> statements = new CopyOnWriteArrayList<>();
        DataSource watched = Executions.watch(platform.dataSource(), statements::add);
        engine = Engine.start(BY_HAND, platform.host(watched, platform.workers()));
        payer.inCall = statements::add;

        activate(SERVER, payer);
        settle();

        assertThat(ledger()).containsExactlyInAnyOrder("a", "b", "c", "d");
        return statements.subList(statements.indexOf("b") + 1, statements.indexOf("c")).stream()
                .filter(sql -> !sql.contains("witness") && !sql.contains("read_ahead") && !sql.contains("AS page"))
                .toList();
    }

    @Test
    void aLeaseThatIsUndoneWithTheResultBeforeItDoesNotCount() {
        poison("RETRY_DELAY = 0");
        send(begin(), "a");
        send(begin(), "b");
        payer.inResult = text -> {
            if (payer.calls.equals(List.of("a1"))) {
                platform.beforeCommit(() -> {
                    throw new IllegalStateException("The flush fails");
                });
            }
        };
        activate(SERVER, payer);
        settle();

        assertThat(payer.calls).containsExactlyInAnyOrder("a1", "a2?", "b1");
        assertThat(ledger()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aLeaseWhoseCommitIsNotConfirmedRunsOutAndIsTakenOver() throws Exception {
        send(begin(), "a", "b", "c");
        engine.close();
        try (var faults = new Faults(database);
                var faulty = new TestPlatform(database, faults.url());
                Engine unlucky = Engine.start(BY_HAND, faulty.host())) {
            payer.inResult = text -> faults.loseAnswerToNextCommit();
            payer.record = text -> Unchecked.call(() -> faulty.update("INSERT INTO ledger VALUES (?)", text));
            unlucky.activate(new ReaderSettings(SERVER, 1, 100, 1, 0), Program.of(payer));
            eventually(() -> assertThat(ledger()).containsExactly("a"));
            eventually(() -> assertThat(faulty.workers().isIdle()).isTrue());
            payer.inResult = text -> {};

            unlucky.clock().advance(ofSeconds(31));
            unlucky.runHousekeeping();

            eventually(() -> assertThat(ledger()).containsExactlyInAnyOrder("a", "b", "c"));
            assertThat(payer.calls).containsExactly("a1", "b2?", "c1");
        }
    }

    @Test
    void aLeaseThatRanOutDuringASlowCommitIsRenewedBeforeItsCall() {
        sendTwoWithASlowCommitBetween();
        List<String> refusals = new CopyOnWriteArrayList<>();
        payer.inCall = text -> refusals.add(catchThrowable(() -> admin().erase(text(text))) + "");
        activate(SERVER, payer);
        settle();

        assertThat(refusals).hasSize(2).allMatch(refusal -> refusal.contains("with leased handlers"));
        assertThat(ledger()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aLeaseThatWasLostBeforeItsCallMakesNone() {
        sendTwoWithASlowCommitBetween();
        var erased = new AtomicLong();
        payer.inResult = payer.inResult.andThen(text ->
                engine.store().current().completionActions().afterRelease(() -> erased.set(eraseOnAnotherThread("b"))));
        activate(SERVER, payer);
        settle();

        assertThat(erased).hasValue(1);
        assertThat(payer.calls).containsExactly("a1");
    }

    private void sendTwoWithASlowCommitBetween() {
        send(begin(), "a");
        send(begin(), "b");
        payer.inResult = text -> platform.beforeCommit(() -> engine.clock().advance(ofSeconds(31)));
    }

    private long eraseOnAnotherThread(String word) {
        return CompletableFuture.supplyAsync(() -> admin().erase(text(word))).join();
    }

    @Test
    void aGroupThatAReaderLeavesForAnotherWakesAnIdleReader() {
        Map<String, Gate> gates = Map.of("a", newGate(), "b", newGate(), "c", newGate(), "d", newGate());
        Dialog first = send(begin(), "a");
        send(begin(), "b");
        send(begin(), "c");
        send(first, "d");
        payer.inCall = text -> pass(gates.get(text));
        payer.inResult = text -> {
            if (text.equals("a")) {
                platform.beforeCommit(() -> {
                    gates.get("b").open();
                    eventually(() -> assertThat(platform.workers().busy()).isOne());
                });
            }
        };
        activate(new ReaderSettings(SERVER, 2, 100, 1, 0), payer);
        eventually(() -> assertThat(payer.calls).containsExactlyInAnyOrder("a1", "b1"));

        gates.get("a").open();

        eventually(() -> assertThat(payer.calls).containsExactlyInAnyOrder("a1", "b1", "c1", "d1"));
    }

    private static void pass(Gate gate) {
        Unchecked.call(() -> {
            gate.pass();
            return null;
        });
    }

    @Test
    void aResultThatEndsItsDialogLeasesNothingMoreOfIt() {
        Dialog client = send(begin(), "a", "b", "c");
        payer.inResult = text -> {
            if (text.equals("b")) {
                target(client).end();
            }
        };
        activate(SERVER, payer);

        assertThat(deadLetters()).containsExactly("c");
        assertThat(payer.calls).containsExactly("a1", "b1");
    }

    @Test
    void aPauseStopsTheCallsAfterThatUnderWay() {
        send(begin(), "a", "b", "c");
        payer.inCall = text -> {
            if (text.equals("b")) {
                admin().pause(SERVER);
            }
        };
        activate(SERVER, payer);
        settle();

        assertThat(payer.calls).containsExactly("a1", "b1");
        assertThat(ledger()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aMessageOfAnotherTypeIsNotLeased() {
        Dialog client = send(begin(), "a");
        client.send(Message.of("Request", Body.text("b")));
        send(client, "c");
        activate(SERVER, payer);
        settle();

        assertThat(payer.calls).containsExactly("a1", "plain b1", "c1");
    }

    @Test
    void aFailedCallCountsOnce() {
        poison("RETRY_DELAY = 0");
        payer.inCall = text -> assertThat(payer.calls).last().isNotEqualTo("b1");
        send(begin(), "a", "b", "c").end();
        activate(SERVER, payer);
        settle();

        assertThat(payer.calls).containsExactly("a1", "b1", "b2?", "c1");
        assertThat(ledger()).containsExactlyInAnyOrder("a", "b", "c");
        assertNothingIsLeft();
    }

    @Test
    void anExpiredMessageIsNotLeased() {
        Dialog client = send(begin(), "a");
        client.send(note("b").withTimeToLive(ofSeconds(5)));
        send(client, "c");
        payer.inCall = text -> engine.clock().advance(ofSeconds(6));
        activate(SERVER, payer);

        assertThat(deadLetters()).containsExactly("b");
        assertThat(payer.calls).containsExactly("a1", "c1");
    }

    @Test
    void messagesWithoutAKeyLeaveNothing() {
        broker().channel("Client", "Server", "Talk").sendAll(List.of(note("a"), note("b"), note("c")));
        activate(SERVER, payer);
        settle();

        assertThat(ledger()).containsExactlyInAnyOrder("a", "b", "c");
        assertNothingIsLeft();
    }

    @Test
    void anErrorThatComesDuringACallFollowsItAtOnce() {
        Dialog client = send(begin(), "a", "b");
        payer.inCall = text -> {
            if (text.equals("b")) {
                client.endWithError(1, "gone");
                engine.runHousekeeping();
            }
        };
        activate(SERVER, payer);
        settle();

        assertThat(payer.calls).containsExactly("a1", "b1", "error");
        assertNothingIsLeft();
    }

    @Test
    void aDialogThatMovesDuringItsCallLeavesItsOldGroupFree() {
        Talk talk = open();
        Talk stays = open();
        Talk elsewhere = open();
        stays.server().moveTo(talk.server().group());
        payer.inCall = text -> again(talk.server()).moveTo(elsewhere.server().group());
        Gate gate = newGate();
        payer.result = gate;
        send(talk.client(), "a");
        activate(SERVER, payer);
        eventually(() -> assertThat(gate.waiting()).isOne());

        send(stays.server(), "free");

        gate.open();
        assertThat(drain(CLIENT)).containsExactly("free");
    }

    @Test
    void anotherServersLeaseKeepsItsGroup() {
        assumeTrue(kind.isShared(), "Derby has one server");
        Talk talk = open();
        Talk sibling = open();
        sibling.server().moveTo(talk.server().group());
        Gate gate = newGate();
        var rival = new Payer();
        rival.inCall = text -> pass(gate);
        send(talk.client(), "slow");
        try (Engine second = Engine.start(BY_HAND, platform.host())) {
            second.clock().stop();
            second.activate(new ReaderSettings(SERVER, 1, 100, 1, 0), Program.of(rival));
            eventually(() -> assertThat(gate.waiting()).isOne());
            send(begin(), "a");
            send(sibling.client(), "b");
            activate(SERVER, payer);
            eventually(() -> assertThat(ledger()).containsExactly("a"));
            eventually(() -> assertThat(platform.workers().busy()).isOne());

            assertThat(payer.calls).containsExactly("a1");
            gate.open();
            awaitIdle();
        }
    }
}
