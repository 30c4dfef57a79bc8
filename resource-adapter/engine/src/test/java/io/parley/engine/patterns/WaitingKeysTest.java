package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.FailedMessage;
import io.parley.engine.conformance.Probe;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Reaper;
import io.parley.engine.dialog.send.LocalTransmitter;
import io.parley.engine.model.Handles;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.sides.SideTable;
import io.parley.engine.store.transport.TransmissionTable;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Keys that wait cost an idle broker nothing, and are taken up again when the wait is over. */
class WaitingKeysTest extends OneWay {
    private static final int KEYS = 30;

    private AtomicInteger trips;
    private Dialogs dialogs;

    @BeforeEach
    void count() {
        trips = restartCountingTrips();
        dialogs = new Dialogs(engine.store(), ChannelsAndTopics.CHANNELS);
    }

    @Test
    void unreadKeysCostNothing() {
        assertCostsNothing(() -> sendOnKeys(KEYS));

        assertThat(admin().queueStatus(SERVER).depth()).isEqualTo(KEYS);
        assertThat(drain(SERVER)).hasSize(KEYS);
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void parkedKeysCostNothing() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        activate(SERVER, Probe.failingOnBad());
        assertCostsNothing(() -> sendOnKeys(KEYS));

        List<UUID> parked = failures().stream().map(FailedMessage::id).toList();
        assertThat(parked).hasSize(KEYS);
        admin().discard(parked);
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void keysHeldForAQueueThatIsOffCostNothing() {
        assertCostsNothing(() -> {
            sendOnKeys(KEYS / 2);
            ddl("ALTER QUEUE ServerQueue WITH STATUS = OFF");
            sendOnKeys(KEYS);
        });

        ddl("ALTER QUEUE ServerQueue WITH STATUS = ON");
        settle();
        assertThat(drain(SERVER)).hasSize(KEYS / 2 + KEYS);
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void keysHeldForAMissingServiceCostNothing() {
        ddl("DROP SERVICE Server");
        assertCostsNothing(() -> sendOnKeys(KEYS));

        ddl("CREATE SERVICE Server ON QUEUE ServerQueue (Talk)");
        settle();
        assertThat(drain(SERVER)).hasSize(KEYS);
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void successorsAreNotReviewedUntilTheirPredecessorsAreConsumed() {
        int idle = tripsOfALaterPoll(this::review);
        sendOnKeys(KEYS);
        engine.definitions().errorConversations();
        sendOnKeys(KEYS);
        assertThat(tripsOfALaterPoll(this::review)).isEqualTo(idle);

        assertThat(drain(SERVER)).hasSize(KEYS);
        settle();
        assertThat(drain(SERVER)).as("with no time passing").hasSize(KEYS);
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aKeyThatIsReadInPartWaitsAgain() {
        int idle = tripsOfALaterPoll(this::review);
        channel().sendAll(List.of(keyed("a", "a1"), keyed("a", "a2")));
        advance(IDLE);
        assertThat(labels(platform.inTransaction(() -> queue(SERVER).receive(1))))
                .containsExactly("a1");
        assertThat(tripsOfALaterPoll(this::review)).isEqualTo(idle);

        assertThat(drain(SERVER)).containsExactly("a2");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aReaderAndASenderOfAWaitingKeyDoNotHoldEachOtherUp() {
        channel().send(keyed("a", "a1"));
        advance(IDLE);
        assertThat(take(one, SERVER)).containsExactly("a1");
        other.run(() -> channel().send(keyed("a", "a2")));
        one.commit();
        advance(IDLE);
        other.rollback();

        advance(Duration.ofSeconds(1));
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aWaitingKeyGoesWhenItsTargetIsCleanedUp() {
        channel().send(keyed("a", "a1"));
        advance(IDLE);
        queue(SERVER).peek(1).get(0).dialog().endWithCleanup();

        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aSuccessorGoesOnWhenItsPredecessorIsCleanedUp() {
        channel().send(keyed("a", "a1"));
        UUID target = queue(SERVER).peek(1).get(0).conversationHandle();
        engine.definitions().errorConversations();
        channel().send(keyed("a", "a2"));
        advance(IDLE);
        broker().dialog(Handles.peer(target)).endWithCleanup();
        broker().dialog(target).endWithCleanup();
        settle();

        assertThat(drain(SERVER)).containsExactly("a2");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aPollLooksAtOnePageOfHeldSides() {
        ddl("ALTER QUEUE ServerQueue WITH STATUS = OFF");
        assertBounded(TransmissionTable.PAGE, i -> send(begin(), "held"), () -> new LocalTransmitter(dialogs).step());
    }

    @Test
    void aPollLooksAtOnePageOfClosedSides() {
        assertBounded(SideTable.PAGE, i -> send(begin(), "unread").end(), () -> new Reaper(dialogs).walkClosed());
    }

    private void sendOnKeys(int count) {
        channel()
                .sendAll(IntStream.range(0, count)
                        .mapToObj(i -> keyed("k" + i, "bad"))
                        .toList());
    }

    private void review() {
        dialogs.call(Renewal::reviewSome);
    }

    private void assertCostsNothing(Runnable makeKeysWait) {
        Runnable poll = () -> {
            review();
            new LocalTransmitter(dialogs).step();
        };
        int idle = tripsOfALaterPoll(poll);
        makeKeysWait.run();
        // A page that is not empty is compared with the definitions, which may take a statement.
        assertThat(tripsOfALaterPoll(poll)).isLessThanOrEqualTo(idle + 1);
    }

    private void assertBounded(int page, IntConsumer add, Runnable poll) {
        platform.commit(() -> IntStream.range(0, page).forEach(add));
        int ofOnePage = tripsOfALaterPoll(poll);
        platform.commit(() -> IntStream.range(0, page).forEach(add));
        assertThat(tripsOfALaterPoll(poll)).isEqualTo(ofOnePage);
    }

    private int tripsOfALaterPoll(Runnable poll) {
        advance(IDLE);
        sweepIfInDoubt();
        engine.clock().advance(Duration.ofDays(1));
        trips.set(0);
        poll.run();
        return trips.get();
    }

    /** A reader that finds nothing does this at once. Other searches do it after a rest, which goes by real time. */
    private void sweepIfInDoubt() {
        dialogs.run(op -> {
            Catalog catalog = op.catalog();
            int queueId = catalog.id(BuiltIns.CHANNEL_QUEUE.key());
            var request = new Claim.Request(queueId, catalog.version(), op.now(), 1, Claim.Receiver.READER);
            assertThat(op.search().claim(request, Set.of()).inboxes()).isEmpty();
        });
    }
}
