package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.ReceivedMessage;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.testing.DatabaseKind;
import jakarta.transaction.RollbackException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the stores do for speed, by going on hints or by remembering rows, must never show. */
class ShortcutTest extends Conformance {
    @Test
    void aRefusedSendOnAnOpenDialogLeavesNoMessageAndNoGap() {
        Talk talk = open();

        one.run(() -> {
            send(talk.client(), "a");
            assertRefused(8428, () -> talk.client().send("NoSuchType", Body.text("refused")));
            send(talk.client(), "b");
            assertRefused(8428, () -> talk.client().send("NoSuchType", Body.text("refused")));
        });
        one.commit();
        send(talk.client(), "c");

        assertThat(take(SERVER))
                .extracting(Conformance::label, ReceivedMessage::sequenceNumber)
                .containsExactly(tuple("a", 1L), tuple("b", 2L), tuple("c", 3L));
        assertRefused(8428, () -> talk.client().send("NoSuchType", Body.text("refused")));
        talk.client().end();
        talk.server().end();
        assertNothingIsLeft();
    }

    @Test
    void messagesComeWholeAndInOrderWhetherOrNotTheyAreStillInMemory() {
        Dialog dialog = begin();
        List<String> texts =
                IntStream.range(0, 40).mapToObj(i -> i + "x".repeat(50_000)).toList();
        send(dialog, texts.toArray(String[]::new));

        List<String> received =
                new ArrayList<>(labels(one.call(() -> queue(SERVER).receive(1))));
        one.commit();
        assertThat(one.call(() -> queue(SERVER).receive(ALL))).isNotEmpty();
        one.rollback();
        received.addAll(drain(SERVER));

        assertThat(received.stream().map(texts::indexOf))
                .containsExactlyElementsOf(
                        IntStream.range(0, texts.size()).boxed().toList());
    }

    @Test
    void aSendThatWasRolledBackIsNotTakenForTheNextAtItsPlace() {
        Talk talk = open();
        one.run(() -> send(talk.client(), "undone"));
        one.rollback();
        send(talk.client(), "kept");

        assertThat(drain(SERVER)).containsExactly("kept");
    }

    @Test
    void aSendOnAnOpenDialogWaitsForAQueueThatIsOff() {
        Talk talk = open();
        admin().pause(SERVER);

        send(talk.client(), "a", "b");
        assertThat(admin().queueStatus(SERVER).depth()).isZero();
        admin().resume(SERVER);
        settle();

        assertThat(drain(SERVER)).containsExactly("a", "b");
    }

    @Test
    void whatAReaderClaimsAndDoesNotTakeKeepsItsPlace() {
        send(begin(), "a1", "a2");
        send(begin(), "b1");
        List<Long> order = queue(SERVER).peek(ALL).stream()
                .map(ReceivedMessage::queuingOrder)
                .toList();

        Claim claim = claim();

        assertThat(claim.outcome()).isEqualTo(Claim.Outcome.CLAIMED);
        assertThat(queue(SERVER).peek(ALL))
                .extracting(ReceivedMessage::queuingOrder)
                .isEqualTo(order);
        assertThat(drain(SERVER)).containsExactly("a1", "a2", "b1");
    }

    @Test
    void aBatchKeepsEveryPartOfEachMessage() {
        Talk talk = open();
        String odd = "{\"a\", NULL} \\ ' \u00e9";
        List<Message> messages = IntStream.range(0, 300)
                .mapToObj(i -> switch (i % 4) {
                    case 0 -> Message.of("Note", Body.empty());
                    case 1 -> note(odd + i).withHeader(odd, odd).withKey(odd);
                    case 2 -> note("NULL").withKey("NULL");
                    default -> note(i == 7 ? "long".repeat(20_000) : "x" + i);
                })
                .toList();

        talk.client().sendAll(messages);

        platform.commit(() -> assertThat(queue(SERVER).receive(ALL))
                .extracting(
                        m -> m.body().asText(),
                        m -> m.body().contentType(),
                        ReceivedMessage::headers,
                        ReceivedMessage::key)
                .containsExactlyElementsOf(messages.stream()
                        .map(m -> tuple(m.body().asText(), m.body().contentType(), m.headers(), m.key()))
                        .toList()));
    }

    @Test
    void sendsUndoneBehindTheBrokersBackAreNotMaskedByLaterOnes() {
        Talk first = open();
        Talk second = open();
        one.run(() -> {
            send(first.client(), "kept");
            platform.update(
                    kind == DatabaseKind.DERBY ? "SAVEPOINT mark ON ROLLBACK RETAIN CURSORS" : "SAVEPOINT mark");
            send(first.client(), "undone");
            platform.update("ROLLBACK TO SAVEPOINT mark");
            catchThrowable(() -> send(second.client(), "later"));
            catchThrowable(() -> send(first.client(), "last"));
        });

        if (kind == DatabaseKind.DERBY) {
            assertThatThrownBy(one::commit).isInstanceOf(RollbackException.class);
            send(first.client(), "kept", "last");
            send(second.client(), "later");
        } else {
            one.commit();
        }

        assertThat(drain(SERVER)).containsExactly("kept", "last", "later");
    }

    @Test
    void underAnOldSnapshotEveryMessageIsDeliveredInOrderAndDeadRowsGoAfterIt() throws SQLException {
        assumeTrue(kind == DatabaseKind.POSTGRESQL, "only PostgreSQL keeps dead rows");
        List<String> numbers =
                IntStream.range(0, 1200).mapToObj(Integer::toString).toList();
        String vacuums = "SELECT vacuum_count FROM pg_stat_user_tables WHERE relname = 'message'";
        long before = database.number(vacuums);
        var probe = new Probe();
        try (Connection report = database.connect();
                Statement sql = report.createStatement()) {
            sql.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT txid_current()");
            // Its place in the queue lies before all the others, and it shows only when they have gone.
            one.run(() -> send(begin(), "late"));
            begin().sendAll(numbers.stream().map(Conformance::note).toList());
            activate(SERVER, probe);
            awaitIdle();
            one.commit();
            awaitIdle();
        }
        settle();

        assertThat(probe.calls)
                .startsWith(numbers.toArray(String[]::new))
                .endsWith("late")
                .hasSize(1201);
        eventually(() -> assertThat(database.number(vacuums)).isGreaterThan(before));
    }

    @Test
    void aClaimThatFindsNothingTellsALockedGroupFromAnEmptyQueue() {
        assertThat(claim().outcome()).isEqualTo(Claim.Outcome.EMPTY);
        send(begin(), "a");

        assertThat(take(one, SERVER)).containsExactly("a");
        assertThat(claim().outcome()).isEqualTo(Claim.Outcome.BUSY);
        one.commit();

        assertThat(claim().outcome()).isEqualTo(Claim.Outcome.EMPTY);
        assertThat(claim().outcome()).isEqualTo(Claim.Outcome.EMPTY);
    }

    private Claim claim() {
        return engine.store().inTransaction(transaction -> {
            Catalog catalog = transaction.catalog().current();
            int queueId = catalog.id(catalog.queue(SERVER).orElseThrow().key());
            var request =
                    new Claim.Request(queueId, catalog.version(), engine.clock().millis(), 1);
            return transaction.search().claim(request, Set.of());
        });
    }
}
