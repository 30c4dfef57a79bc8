package io.parley.engine.conformance;

import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.DialogSelector;
import io.parley.EndedDialogs;
import io.parley.Leased;
import io.parley.Message;
import io.parley.MessageSelector;
import io.parley.OnFailure;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.PermanentFailure;
import io.parley.ReceivedMessage;
import io.parley.RetryLater;
import io.parley.Story;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.admin.browse.Paging;
import io.parley.engine.admin.browse.QueueFilter;
import io.parley.engine.testing.Gate;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.TestPlatform;
import jakarta.transaction.Status;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Leased handlers, on a pool of 10 connections. The clock stands, so each test says when time passes. */
class LeaseTest extends Conformance {
    private static final ReaderSettings SEVERAL = new ReaderSettings(SERVER, 4, 100, 10, 0);

    /** Notes each call, with a question mark if it may have run before, and records each result in the ledger. */
    public class Payer {
        final List<String> calls = new CopyOnWriteArrayList<>();
        final Set<UUID> ids = ConcurrentHashMap.newKeySet();
        final Gate gate = newGate();
        final String name;
        volatile Consumer<ReceivedMessage> inCall = message -> {};
        volatile Consumer<Dialog> inResult = dialog -> {};

        Payer(String name) {
            this.name = name;
        }

        @OnMessage("Note")
        @Leased
        public String pay(String text, ReceivedMessage message) throws Exception {
            assertThat(platform.transactionManager().getStatus()).isEqualTo(Status.STATUS_NO_TRANSACTION);
            calls.add(text + (message.mayHaveRun() ? "?" : ""));
            ids.add(message.messageId());
            if (text.startsWith("slow")) {
                gate.pass();
            }
            inCall.accept(message);
            return name + " paid";
        }

        @OnResult("Note")
        public void paid(String result, String text, Dialog dialog) {
            record(result + " " + text);
            inResult.accept(dialog);
        }

        @OnMessage("Request")
        public void plain(String text) {
            calls.add(text);
        }

        void awaitCalls(int waiting) {
            eventually(() -> assertThat(gate.waiting()).isEqualTo(waiting));
        }
    }

    /** Has a last word on what failed. */
    public class CarefulPayer extends Payer {
        CarefulPayer() {
            super("B");
        }

        @OnFailure
        public void failed(Throwable failure, ReceivedMessage message) {
            record(message.mayHaveRun() + " "
                    + String.valueOf(failure.getMessage()).substring(0, 17));
        }
    }

    private Payer payer;

    @Override
    protected TestPlatform newPlatform() {
        return new TestPlatform(database, database.url(), 10);
    }

    public static class Plain {
        final List<String> calls = new CopyOnWriteArrayList<>();

        @OnMessage("Request")
        public void handle(String text) {
            calls.add(text);
        }
    }

    @BeforeEach
    void stopTheClock() {
        engine.clock().stop();
        payer = new Payer("A");
    }

    @Test
    void aSearchShowsALeasedMessageAsNoFailure() {
        Dialog client = send(begin(), "slow");
        activate(SEVERAL, payer);
        payer.awaitCalls(1);

        assertThat(admin().search(client.conversationId().toString(), 1000).timeline())
                .filteredOn(event -> event.body().equals("slow"))
                .singleElement()
                .satisfies(event -> {
                    assertThat(event.kind()).isEqualTo(Story.Kind.WAITING);
                    assertThat(event.detail()).endsWith("under a lease.");
                    assertThat(event.page()).doesNotStartWith("failures");
                });
    }

    @Test
    void aQueuesFilterTellsALeasedMessageFromOneThatFails() {
        poison("MAX_ATTEMPTS = 2, RETRY_DELAY = 60, ACTION = PARK");
        payer.inCall = message -> {
            throw new IllegalStateException("declined");
        };
        send(begin(), "failing");
        activate(SEVERAL, payer);
        eventually(() -> assertThat(admin().failures(1)).hasSize(1));
        send(begin(), "slow", "behind");
        payer.awaitCalls(1);

        assertThat(listed(QueueFilter.State.BEING_HANDLED)).containsExactly("slow");
        assertThat(listed(QueueFilter.State.FAILING)).containsExactly("failing");
        assertThat(listed(QueueFilter.State.WAITING)).containsExactly("behind");
    }

    private List<String> listed(QueueFilter.State state) {
        return engine
                .browser()
                .queue(SERVER, new QueueFilter(null, state), new Paging(null, 5, Paging.ALL))
                .page()
                .items()
                .stream()
                .map(message -> message.body().asText())
                .toList();
    }

    @Test
    void theResultCommitsWithTheReceiveAndAReply() {
        payer.inResult = dialog -> send(dialog, "done");
        Dialog client = send(begin(), "1", "2");
        activate(SEVERAL, payer);
        settle();

        assertThat(payer.calls).containsExactly("1", "2");
        assertThat(ledger()).containsExactlyInAnyOrder("A paid 1", "A paid 2");
        assertThat(drain(CLIENT)).containsExactly("done", "done");
        client.end();
        assertNothingIsLeft();
    }

    @Test
    void aThousandCallsWaitOnTenConnectionsAndKeepTheirLeases() {
        broker().channel("Client", "Server", "Talk")
                .sendAll(IntStream.range(0, 1000)
                        .mapToObj(i -> note("slow " + i))
                        .toList());
        settle();
        long idle = platform.connectionsInUse();
        activate(new ReaderSettings(SERVER, 1000, 100, 1, 0), payer);
        for (int waiting = 100; waiting <= 1000; waiting += 100) {
            int least = waiting;
            eventually(() -> assertThat(payer.gate.waiting()).isGreaterThanOrEqualTo(least));
        }
        assertThat(platform.connectionsInUse()).isEqualTo(idle);
        pass(ofSeconds(20));
        assertThat(database.column("SELECT COUNT(*) FROM parley.message WHERE held_until = "
                        + (engine.clock().millis() + 30_000)))
                .containsExactly("1000");

        payer.gate.open();
        for (int left = 900; left >= 0; left -= 100) {
            int most = left;
            eventually(() -> assertThat(platform.workers().busy()).isLessThanOrEqualTo(most));
        }
        assertThat(ledger()).hasSize(1000).doesNotHaveDuplicates();
        assertThat(payer.calls).hasSize(1000);
        assertNothingIsLeft();
    }

    @Test
    void aFailedCallIsAnAttemptAndTheNextKnowsOfItAlsoAfterARetry() {
        poison("MAX_ATTEMPTS = 2, RETRY_DELAY = 0, ACTION = PARK");
        payer.inCall = message -> {
            throw new IllegalStateException("attempt " + message.attempt());
        };
        send(begin(), "1");
        activate(SERVER, payer);
        assertThat(failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure.reason()).contains("attempt 2"));

        payer.inCall = message -> {};
        admin().retry(List.of(failures().get(0).id()));
        settle();
        assertThat(payer.calls).containsExactly("1", "1?", "1?");
        assertThat(payer.ids).hasSize(1);
        assertThat(ledger()).containsExactly("A paid 1");
    }

    @Test
    void aFailedResultIsUndoneAndItsDeadLetterMayHaveRun() {
        poison("MAX_ATTEMPTS = 1, ACTION = DEAD_LETTER");
        payer.inResult = dialog -> {
            throw new IllegalStateException("no");
        };
        broker().channel("Client", "Server", "Talk").send(note("1"));
        activate(SERVER, payer);
        assertThat(deadLetters()).containsExactly("1");
        assertThat(ledger()).isEmpty();

        payer.inResult = dialog -> {};
        admin().retry(List.of(failures().get(0).id()));
        settle();
        assertThat(payer.calls).containsExactly("1", "1?");
        assertThat(payer.ids).hasSize(1);
        assertThat(ledger()).containsExactly("A paid 1");
        assertNothingIsLeft();
    }

    @Test
    void retryLaterUsesNoAttemptButLeavesATrace() {
        payer.inCall = message -> {
            assertThat(message.attempt()).isOne();
            if (!message.mayHaveRun()) {
                throw new RetryLater(ofSeconds(5));
            }
        };
        send(begin(), "1");
        activate(SERVER, payer);
        assertThat(failures()).isEmpty();
        advance(ofSeconds(5));

        assertThat(payer.calls).containsExactly("1", "1?");
        assertThat(ledger()).containsExactly("A paid 1");
    }

    @Test
    void callsAndTheirRetriesCountInTheRate() {
        ddl("ALTER QUEUE ServerQueue WITH ACTIVATION (MAX_RATE = 3 PER SECOND)");
        poison("RETRY_DELAY = 0");
        payer.inCall = message -> assertThat(message.attempt()).isEqualTo(2);
        send(begin(), "1", "2");
        activate(SEVERAL, payer);
        settle();
        assertThat(payer.calls).containsExactly("1", "1?", "2");

        advance(ofSeconds(1));
        assertThat(ledger()).containsExactlyInAnyOrder("A paid 1", "A paid 2");
    }

    @Test
    void aRenewedLeaseKeepsItsWholeGroupFromOtherServersAndFromReceive() {
        Dialog first = begin();
        Talk talk = open(newDialog());
        Talk sibling = open(newDialog());
        sibling.server().moveTo(talk.server().group());
        send(talk.client(), "slow");
        activate(SEVERAL, payer);
        payer.awaitCalls(1);
        sibling.client().send(Message.of("Request", Body.text("sibling")));
        var rival = new Payer("B");

        try (Engine second = secondServer(rival)) {
            for (int i = 0; i < 5; i++) {
                pass(ofSeconds(20));
                pass(second, ofSeconds(20));
                eventually(() -> assertThat(platform.workers().busy()).isOne());
            }
            assertThat(take(SERVER)).isEmpty();
            assertThat(platform.inTransaction(() -> queue(SERVER).receive(sibling.server(), ALL)))
                    .isEmpty();
            assertThat(rival.calls).isEmpty();
            assertThat(admin().failures(10)).isEmpty();
        }
        send(first, "other group");
        eventually(() -> assertThat(ledger()).containsExactly("A paid other group"));

        payer.gate.open();
        settle();
        assertThat(payer.calls).containsExactly("slow", "other group", "sibling");
    }

    @Test
    void aServerWithoutALeasedHandlerKeepsOutOfTheGroupToo() {
        assumeTrue(kind.isShared(), "Derby has one server");
        Talk talk = open(newDialog());
        Talk sibling = open(newDialog());
        sibling.server().moveTo(talk.server().group());
        try (Engine second = Engine.start(BY_HAND, platform.host())) {
            second.clock().stop();
            send(talk.client(), "slow");
            activate(SEVERAL, payer);
            payer.awaitCalls(1);
            sibling.client().send(Message.of("Request", Body.text("sibling")));
            assertThat(platform.inTransaction(
                            () -> second.createConnection().queue(SERVER).receive(ALL)))
                    .isEmpty();

            var plain = new Plain();
            second.activate(SEVERAL, Program.of(plain));
            begin().send(Message.of("Request", Body.text("other group")));
            second.runHousekeeping();
            eventually(() -> assertThat(platform.workers().busy()).isOne());
            assertThat(Stream.concat(plain.calls.stream(), payer.calls.stream()))
                    .containsExactlyInAnyOrder("slow", "other group");
        }
        payer.gate.open();
        settle();
        assertThat(payer.calls).endsWith("sibling");
    }

    @Test
    void aQueueWhoseHandlerIsNoLongerLeasedIsNotSearchedForLeases() {
        payer.gate.open();
        send(begin(), "leased");
        try (var readers = activate(SEVERAL, payer)) {
            settle();
            assertThat(readers.running()).isZero();
        }
        assertThat(engine.definitions().current().leasedQueues()).hasSize(1);

        activate(SEVERAL, new Plain());

        assertThat(engine.definitions().current().leasedQueues()).isEmpty();
    }

    @Test
    void aQueueThatLosesItsMarkJustBeforeASearchStillGetsALease() {
        send(begin(), "a");
        var unmarked = new AtomicBoolean();
        engine.close();
        engine = Engine.start(BY_HAND, platform.hostThatBeforeEachTransaction(() -> {
            if (isMarked() && !unmarked.getAndSet(true)) {
                engine.definitions()
                        .change(catalog -> catalog.withLeases(
                                catalog.leasedQueues().iterator().next(), false));
            }
        }));

        activate(SERVER, payer);
        settle();

        assertThat(unmarked).isTrue();
        assertThat(failures()).isEmpty();
        assertThat(payer.calls).containsExactly("a");
        assertThat(ledger()).containsExactly("A paid a");
    }

    /** As a reader sees it. */
    private boolean isMarked() {
        return Thread.currentThread().getName().startsWith("parley-reader")
                && !engine.store().catalog().leasedQueues().isEmpty();
    }

    @Test
    void aProgramThatStartsInATransactionKeepsNobodyOut() {
        Talk talk = open();
        send(begin(), "leased");
        try (var readers = activate(SEVERAL, payer)) {
            settle();
            assertThat(readers.running()).isZero();
        }

        one.call(() -> activate(SEVERAL, new Plain()));

        send(talk.server(), "not held up");
        assertThat(drain(CLIENT)).containsExactly("not held up");
    }

    @Test
    void aProgramThatStartsBesideALeaseWaitsForNoTransaction() {
        restart(BY_HAND.withLockWait(Duration.ofHours(1)));
        Talk talk = open();
        send(begin(), "slow");
        activate(SEVERAL, payer);
        payer.awaitCalls(1);
        one.call(engine.definitions()::lock);
        one.call(() -> send(talk.server(), "uncommitted"));

        Readers started = CompletableFuture.supplyAsync(() -> activate(SEVERAL, new Plain()))
                .orTimeout(Pending.PATIENCE.toSeconds(), SECONDS)
                .join();

        assertThat(started.mayRead()).isTrue();
    }

    @Test
    void aLeaseKeepsItsGroupWhenItsServiceMovesToAnotherQueue() {
        assumeTrue(kind.isShared(), "Derby has one server");
        Talk talk = open();
        Talk sibling = open();
        sibling.server().moveTo(talk.server().group());
        try (Engine second = Engine.start(BY_HAND, platform.host())) {
            send(talk.client(), "slow");
            activate(SEVERAL, payer);
            payer.awaitCalls(1);
            send(sibling.client(), "sibling");
            BrokerConnection elsewhere = second.createConnection();
            Dialog waiting = elsewhere.dialog(sibling.server().handle());

            ddl("CREATE QUEUE Interim; ALTER SERVICE Server ON QUEUE Interim; DROP QUEUE ServerQueue");
            assertThat(platform.inTransaction(() -> elsewhere.queue("Interim").receive(waiting, ALL)))
                    .isEmpty();

            ddl("CREATE QUEUE ServerQueue; ALTER SERVICE Server ON QUEUE ServerQueue; DROP QUEUE Interim");
            assertThat(platform.inTransaction(() -> elsewhere.queue(SERVER).receive(waiting, ALL)))
                    .isEmpty();
        }
        payer.gate.open();
        advance(ofSeconds(1));
        assertThat(payer.calls).containsExactly("slow", "sibling");
        assertThat(ledger()).containsExactlyInAnyOrder("A paid slow", "A paid sibling");
    }

    @Test
    void aDialogThatJoinsALeasedGroupWaitsForTheResult() {
        Talk talk = open();
        Talk sibling = open();
        send(talk.client(), "slow");
        activate(SEVERAL, payer);
        payer.awaitCalls(1);
        sibling.server().moveTo(talk.server().group());
        send(sibling.client(), "sibling");
        eventually(() -> assertThat(platform.workers().busy()).isOne());

        assertThat(platform.inTransaction(() -> queue(SERVER).receive(sibling.server(), ALL)))
                .isEmpty();
        assertThat(payer.calls).containsExactly("slow");
        payer.gate.open();
        settle();
        assertThat(payer.calls).containsExactly("slow", "sibling");
    }

    @Test
    void aHolderWhoseLeaseHasPassedCannotCommit() {
        send(begin(), "slow");
        activate(SERVER, payer);
        payer.awaitCalls(1);
        var rival = new Payer("B");

        try (Engine second = secondServer(rival)) {
            pass(second, ofSeconds(60));
            rival.awaitCalls(1);
            payer.gate.open();
            eventually(() -> assertThat(platform.workers().busy()).isOne());
            assertThat(ledger()).isEmpty();
            rival.gate.open();
            awaitIdle();
        }

        assertThat(rival.calls).containsExactly("slow?");
        assertThat(rival.ids).isEqualTo(payer.ids);
        assertThat(ledger()).containsExactly("B paid slow");
    }

    @Test
    void norCanItsFailureEndTheNewLease() {
        poison("MAX_ATTEMPTS = 2, ACTION = DEAD_LETTER");
        payer.inCall = message -> {
            throw new PermanentFailure("too late");
        };
        aHolderWhoseLeaseHasPassedCannotCommit();

        assertThat(failures()).isEmpty();
    }

    @Test
    void aLeaseThatRunsOutUsesAnAttemptAndMayReachOnFailure() {
        poison("MAX_ATTEMPTS = 1");
        send(begin(), "slow");
        activate(SERVER, payer);
        payer.awaitCalls(1);
        var rival = new CarefulPayer();

        try (Engine second = secondServer(rival)) {
            pass(second, ofSeconds(60));
            eventually(() -> assertThat(ledger()).isNotEmpty());
            payer.gate.open();
            awaitIdle();
        }

        assertThat(rival.calls).isEmpty();
        assertThat(ledger()).containsExactly("true The lease ran out");
    }

    @Test
    void maxQueueReadersCapsTheCallsOfAllServers() {
        ddl("ALTER QUEUE ServerQueue WITH ACTIVATION (MAX_QUEUE_READERS = 2)");
        List.of("slow 1", "slow 2", "slow 3").forEach(text -> send(begin(), text));
        activate(SEVERAL, payer);
        payer.awaitCalls(2);
        var rival = new Payer("B");
        rival.gate.open();

        try (Engine second = secondServer(rival)) {
            pass(second, ofSeconds(1));
            eventually(() -> assertThat(platform.workers().busy()).isEqualTo(2));
            assertThat(rival.calls).isEmpty();
        }
        payer.gate.open();
        settle();
        assertThat(ledger()).hasSize(3);
    }

    @Test
    void aLeasedMessageNeitherExpiresNorIsRemoved() {
        begin().send(note("slow").withTimeToLive(ofSeconds(5)));
        activate(SERVER, payer);
        payer.awaitCalls(1);
        pass(ofSeconds(15));

        assertRefused(0, () -> admin().purge(SERVER), "1 more are with leased handlers");
        assertRefused(0, () -> admin().erase(MessageSelector.text("slow")), "1 more are with leased handlers");
        assertThat(admin().endDialogs(DialogSelector.ALL.withService("Server"), false, count -> {}))
                .isEqualTo(new EndedDialogs(0, 0, 0, 1));
        assertRefused(0, () -> admin().discard(payer.ids), "no failing message");
        payer.gate.open();
        assertThat(failures()).isEmpty();
        assertThat(ledger()).containsExactly("A paid slow");
    }

    /** Time passes and leases are renewed, while calls are under way. */
    private void pass(Duration time) {
        engine.clock().advance(time);
        engine.runHousekeeping();
    }

    /** The same for a second server. The first one's clock stays behind, as if it had frozen. */
    private void pass(Engine second, Duration time) {
        second.clock().advance(time);
        second.runHousekeeping();
    }

    private Engine secondServer(Payer handlers) {
        assumeTrue(kind.isShared(), "Derby has one server");
        Engine second = Engine.start(BY_HAND, platform.host());
        second.clock().stop();
        second.activate(SEVERAL, Program.of(handlers));
        return second;
    }
}
