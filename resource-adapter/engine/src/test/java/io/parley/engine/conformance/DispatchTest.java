package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.model.Group;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.dispatch.Hint;
import io.parley.engine.testing.DatabaseKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whatever the dispatcher believes, the right message comes; and what waits costs the others nothing. */
class DispatchTest extends Conformance {

    @Test
    void falseHintsLoseRepeatAndReorderNothing() {
        List<Dialog> dialogs = IntStream.range(0, 12).mapToObj(i -> begin()).toList();
        IntStream.range(0, 12).forEach(i -> dialogs.get(i).sendAll(notes(i + " ", 40)));
        // These share a group, so that a hint that names another would let two readers in.
        IntStream.range(1, 4)
                .forEach(i -> target(dialogs.get(i))
                        .moveTo(target(dialogs.get(0)).group().id()));
        dialogs.get(11).send(note("too early").withDelay(Duration.ofDays(1)));
        List<StoredSide> sides =
                dialogs.stream().map(dialog -> side(target(dialog))).toList();
        Set<UUID> inHand = ConcurrentHashMap.newKeySet();
        List<UUID> met = new CopyOnWriteArrayList<>();
        var random = new Random(1);
        var probe = new Probe(message -> {
            if (!inHand.add(message.conversationGroupId())) {
                met.add(message.conversationGroupId());
            }
            StoredSide side = sides.get(random.nextInt(sides.size()));
            long place = random.nextInt(43) - 1;
            Group group = random.nextBoolean()
                    ? side.group()
                    : sides.get(random.nextInt(sides.size())).group();
            engine.store()
                    .dispatcher()
                    .polled(new Hint(side.expecting(place).movedTo(group, side.queueId()), place, 0, 1));
            inHand.remove(message.conversationGroupId());
        });

        activate(new ReaderSettings(SERVER, 4, 100, 3, 0), probe);
        eventually(() -> {
            settle();
            assertThat(probe.calls).hasSizeGreaterThanOrEqualTo(12 * 40);
        });

        assertThat(met).isEmpty();
        assertThat(probe.calls).hasSize(12 * 40).doesNotHaveDuplicates();
        assertThat(probe.calls.stream().collect(Collectors.groupingBy(call -> call.split(" ", -1)[0])))
                .allSatisfy((dialog, calls) -> assertThat(calls).isSorted());
    }

    @Test
    void theFollowersOfAParkedMessageLeaveTheIndexAndComeBackInOrder() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        Dialog dialog = send(begin(), "bad");
        dialog.sendAll(notes("", 450));
        Probe probe = Probe.failingOnBad();
        activate(SERVER, probe);
        awaitIdle();
        send(dialog, "9998");
        dialog.send(note("9999").withDelay(Duration.ofHours(1)));

        settle();
        assertThat(filedUnder(0)).isZero();
        assertThat(admin().queueStatus(SERVER).depth()).isEqualTo(453);
        restart();
        admin().discard(failures().stream().map(FailedMessage::id).toList());
        var later = new Probe();
        activate(SERVER, later);
        awaitIdle();

        assertThat(later.calls).hasSize(451).isSorted().endsWith("9998");
        advance(Duration.ofHours(1));
        assertThat(later.calls).hasSize(452).endsWith("9999");
    }

    @Test
    void theFollowersOfADelayedMessageDoSoToo() {
        Dialog dialog = begin();
        dialog.send(note("0").withDelay(Duration.ofHours(1)));
        dialog.sendAll(notes("", 5));
        dialog.endWithError(7, "last");

        settle();
        assertThat(filedUnder(0)).isZero();
        assertThat(drain(SERVER)).isEmpty();
        var probe = new Probe();
        activate(SERVER, probe);
        advance(Duration.ofHours(1));

        assertThat(probe.calls).containsExactly("0", "1000", "1001", "1002", "1003", "1004");
        assertThat(deadLetters()).containsExactly("error 7");
    }

    @Test
    void whatComesWhileASideIsHeldIsFoundAfterItsHolderHasCommitted() {
        Talk talk = open();
        talk.server().setTimer(Duration.ofHours(1));
        send(talk.client(), "a");
        assertThat(take(one, SERVER)).containsExactly("a");
        engine.clock().advance(Duration.ofHours(1));
        assertThat(drain(SERVER)).isEmpty();
        one.commit();
        assertThat(drain(SERVER)).containsExactly("timer");

        one.run(() -> talk.server().moveTo(talk.server().group().id()));
        send(talk.client(), "b");
        one.commit();
        assertThat(drain(SERVER)).containsExactly("b");
    }

    @Test
    void aReceiveThatWaitsBehindADelayHoldsNoGroup() {
        Talk talk = open();
        talk.client().send(note("later").withDelay(Duration.ofHours(1)));
        talk.client().endWithError(7, "behind it");

        assertThat(one.call(() -> queue(SERVER).receive(talk.server(), 1, Duration.ofMillis(1))))
                .isEmpty();
        assertThat(one.call(() -> queue(SERVER).receive(1, Duration.ofMillis(1))))
                .isEmpty();

        assertThat(engine.store()
                        .<Boolean>inTransaction(open ->
                                open.sides().tryLock(talk.server().handle()).isPresent()))
                .isTrue();
    }

    @Test
    void aReadyMessageIsFoundBehindManyPagesOfALockedGroup() {
        begin().sendAll(notes("hot ", 2000));
        send(begin(), "behind");
        restart();
        assertThat(one.call(() -> labels(queue(SERVER).receive(1)))).containsExactly("hot 1000");

        assertThat(drain(SERVER)).containsExactly("behind");
        one.rollback();
    }

    @Test
    void moreDialogsThanAreRememberedAllComeInOrder() {
        List<Message> messages = notes("", 10_500);
        platform.commit(() -> {
            for (int start = 0; start < messages.size(); start += 500) {
                broker().channel("Client", "Server", "Talk").sendAll(messages.subList(start, start + 500));
            }
        });
        var probe = new Probe();

        activate(new ReaderSettings(SERVER, 1, 100, 100, 0), probe);
        eventually(() -> assertThat(probe.calls).hasSize(messages.size()));

        assertThat(probe.calls).isSortedAccordingTo(Comparator.comparing(Integer::valueOf));
        assertNothingIsLeft();
    }

    @Test
    void retriedDeadLettersAreReadAFewAtATime() {
        Talk talk = open();
        talk.client().sendAll(notes("", 3000));
        talk.server().end();
        admin().retry(failures().stream().map(FailedMessage::id).toList());

        StoredSide side = side(talk.server());
        List<StoredMessage> read = engine.store()
                .inTransaction(open -> open.messages().inbox(side, 1).all());
        var probe = new Probe();
        activate(new ReaderSettings(SERVER, 1, 100, 100, 0), probe);
        eventually(() -> assertThat(probe.calls).hasSize(3000));

        assertThat(read).as("two letters, and the EndDialog behind them all").hasSize(3);
        assertThat(probe.calls).isSorted();
        talk.client().end();
        assertNothingIsLeft();
    }

    @Test
    void manyReceivesInOneTransactionUseOneSubtransactionAtMost() {
        assumeTrue(kind == DatabaseKind.POSTGRESQL, "only PostgreSQL has them");
        platform.commit(() -> IntStream.range(0, 100).forEach(i -> send(begin(), "a")));
        List<String> received = new ArrayList<>();

        platform.commit(() -> IntStream.range(0, 100)
                .forEach(i ->
                        received.addAll(labels(queue(SERVER).receive(1, Duration.ofSeconds(i % 2 == 0 ? 1 : 0))))));

        assertThat(received).hasSize(100);
        // A row keeps the id of the transaction, or subtransaction, that locked it.
        assertThat(database.number("SELECT COUNT(DISTINCT g.xmax::text) FROM parley.conversation_group g"
                        + " JOIN parley.side e ON e.group_id = g.id WHERE NOT e.is_initiator"))
                .isEqualTo(2);
    }

    @Test
    void underAnOldSnapshotASidesDeadRowsAreNotWalked() {
        assumeTrue(kind == DatabaseKind.POSTGRESQL, "only PostgreSQL keeps dead rows");
        Talk talk = open();
        other.run(() -> platform.update("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"));
        other.run(() -> record("the snapshot"));
        var probe = new Probe();
        activate(SERVER, probe);
        notes("", 3000).forEach(talk.client()::send);
        eventually(() -> assertThat(probe.calls).hasSize(3000));

        String entriesRead = "SELECT pg_stat_get_xact_tuples_returned('parley.side_pk'::regclass)"
                + " + pg_stat_get_xact_tuples_returned('parley.side_by_group'::regclass)";
        long read = engine.store().inTransaction(open -> {
            long before = open.sql().first(entriesRead, row -> row.number()).orElseThrow();
            send(talk.client(), "from memory");
            talk.client().sendAll(notes("locked ", 2));
            assertThat(queue(SERVER).receive(ALL)).hasSize(3);
            return open.sql().first(entriesRead, row -> row.number()).orElseThrow() - before;
        });

        assertThat(read).isBetween(1L, 60L);
    }

    private static List<Message> notes(String prefix, int count) {
        return IntStream.range(1000, 1000 + count)
                .mapToObj(i -> note(prefix + i))
                .toList();
    }

    private StoredSide side(Dialog dialog) {
        return engine.store()
                .inTransaction(open -> open.sides().find(dialog.handle()))
                .orElseThrow();
    }

    private long filedUnder(long due) {
        return database.number("SELECT COUNT(*) FROM parley.message WHERE due = " + due);
    }
}
