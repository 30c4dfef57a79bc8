package io.parley.engine.conformance;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.Side;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.DatabaseKind;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is left over when transactions cross, and that it goes. */
class ReaperTest extends Conformance {
    @Test
    void aMessageInFlightWhenItsReceiverEndsBecomesADeadLetter() {
        Talk talk = open();
        one.run(() -> send(talk.client(), "in flight"));

        other.run(() -> talk.server().end());
        other.commit();
        one.commit();

        assertThat(drain(SERVER)).isEmpty();
        assertThat(queue(SERVER).peek(ALL)).isEmpty();
        talk.client().end();
        assertOnlyDeadLettersAreLeft("in flight");
    }

    @Test
    void aMessageThatCommitsWhileItsReceiverIsEndingBecomesADeadLetter() {
        Talk talk = open();
        other.run(() -> talk.server().end());

        send(talk.client(), "crossing");
        other.commit();

        talk.client().end();
        assertOnlyDeadLettersAreLeft("crossing");
    }

    @Test
    void bothSidesCanEndAtOnce() {
        Talk talk = open();
        one.run(() -> talk.client().end());
        other.run(() -> talk.server().end());

        one.commit();
        other.commit();

        assertNothingIsLeft();
    }

    @Test
    void anErrorThatCrossesAnEndIsKept() {
        Talk talk = open();
        one.run(() -> talk.client().end());
        other.run(() -> talk.server().endWithError(42, "crossed"));

        one.commit();
        other.commit();

        assertOnlyDeadLettersAreLeft("error 42");
    }

    @Test
    void aMessageInFlightWhenItsReceiverIsCleanedUpLeavesNoOrphan() {
        Talk talk = open();
        one.run(() -> send(talk.client(), "in flight"));

        talk.server().endWithCleanup();
        one.commit();
        restart();
        again(talk.client()).endWithCleanup();

        admin().discard(failures().stream().map(FailedMessage::id).toList());
        assertNothingIsLeft();
    }

    @Test
    void theReaperPassesOverAGroupThatIsLocked() {
        Talk held = open();
        Talk free = open();
        one.run(() -> send(held.client(), "holding"));
        free.client().end();
        free.server().end();

        other.run(() -> {
            platform.transactionManager().rollback();
            engine.runHousekeeping();
        });

        assertThat(broker().findDialog(free.client().conversationId(), Side.INITIATOR))
                .isEmpty();
    }

    @Test
    void derbysDeadSpaceIsUsedAgain() {
        assumeTrue(kind == DatabaseKind.DERBY, "PostgreSQL vacuums by itself");
        Talk passing = open();
        Talk staying = open();
        List<Message> twenty = Collections.nCopies(20, note("x".repeat(500)));
        // Derby frees a page by itself once all its rows are gone, so one stays on each.
        platform.commit(() -> IntStream.range(0, 60).forEach(i -> {
            passing.client().sendAll(twenty);
            send(staying.client(), "stays");
        }));
        platform.commit(
                () -> assertThat(queue(SERVER).receive(passing.server(), 1200)).hasSize(1200));
        long withRoom = pagesWithRoom();

        settle();

        assertThat(pagesWithRoom()).isGreaterThan(withRoom + 10);
    }

    @Test
    void manyFinishedDialogsGoByThemselves() {
        restart(BY_HAND.withHousekeeping(true).withPollInterval(ofMillis(20)));
        activate(new ReaderSettings(SERVER, 2, 100, 50, 0), new Probe());

        platform.commit(
                () -> IntStream.range(0, 120).forEach(i -> send(begin(), "a").end()));

        eventually(() -> assertThat(SharedDatabase.of(kind).leftovers()).isEmpty());
    }

    // Derby notes that a page has room when it writes the page.
    private long pagesWithRoom() {
        database.execute("CALL SYSCS_UTIL.SYSCS_CHECKPOINT_DATABASE()");
        return database.number(
                "SELECT numunfilledpages FROM TABLE (SYSCS_DIAG.SPACE_TABLE('PARLEY', 'MESSAGE')) t WHERE isindex = 0");
    }
}
