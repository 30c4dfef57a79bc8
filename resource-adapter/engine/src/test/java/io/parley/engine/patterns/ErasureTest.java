package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.AuditEntry;
import io.parley.Body;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.FoundMessage;
import io.parley.Message;
import io.parley.MessageSelector;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.conformance.Probe;
import io.parley.engine.testing.Pending;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Find, purge and erase. */
class ErasureTest extends OneWay {
    private static final MessageSelector ANN = MessageSelector.header("customer", "c-17");

    private static Message ofAnn(String text) {
        return keyed("k", text).withHeader("customer", "c-17");
    }

    private static Message ofBob(String text) {
        return keyed("k", text).withHeader("customer", "c-170");
    }

    private List<String> found(MessageSelector selector) {
        return admin().find(selector, ALL).stream()
                .map(it -> it.place() + " " + it.message().body().asText())
                .toList();
    }

    /** Leaves one message of Ann's and one of Bob's in each place, and two of each in the topic's history. */
    private void fillEveryPlace() {
        ddl("""
                CREATE QUEUE Kept WITH RETENTION = ON; CREATE SERVICE Keeper ON QUEUE Kept (Talk);
                CREATE SERVICE Audit ON QUEUE ClientQueue (Talk);
                CREATE TOPIC Ledger FROM SERVICE Client ON CONTRACT Talk WITH RETENTION = 1 HOUR""");
        List<Message> both = List.of(ofBob("bob"), ofAnn(longText("ann")));
        Dialog refused = begin();
        refused.sendAll(both);
        target(refused).end();
        channel().sendAll(both);
        broker().channel("Client", "Later", "Talk").sendAll(both);
        broker().channel("Client", "Keeper", "Talk").sendAll(both);
        take("Kept");
        channel().schedule("bob", both.get(0).withDelay(Duration.ofMinutes(1)));
        channel().schedule("ann", both.get(1).withDelay(Duration.ofMinutes(1)));
        broker().topic("Ledger").publishAll(both);
        ddl("CREATE SUBSCRIPTION Checks ON TOPIC Ledger TO SERVICE 'Audit' START FROM EARLIEST");
        broker().topic("Ledger").publishAll(both);
        database.execute("""
                INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, message_key, headers, body_text)
                VALUES ('Client', 'Server', 'Talk', 'Note', 'k', '{"customer": "c-17"}', 'ann'),
                       ('Client', 'Server', 'Talk', 'Note', 'k', '{"customer": "c-170"}', 'bob')""");
    }

    @Test
    void findLooksEverywhereAndSaysWhereEachLies() {
        fillEveryPlace();

        List<FoundMessage> found = admin().find(ANN, ALL);
        assertThat(found)
                .extracting(it -> it.place() + " " + (it.place() == FoundMessage.Place.OUTBOX ? "" : it.location())
                        + " to " + it.toService())
                .containsExactly(
                        "OUTBOX  to Server",
                        "SCHEDULED ann to Server",
                        "TOPIC_HISTORY Ledger to ",
                        "TOPIC_HISTORY Ledger to ",
                        "DEFERRED Ledger to Audit",
                        "TRANSMISSION_QUEUE ClientQueue to Later",
                        "QUEUE ServerQueue to Server",
                        "RETAINED Kept to Keeper",
                        "DEAD_LETTER ServerQueue to Server");
        assertThat(found)
                .allMatch(it -> it.fromService().equals("Client")
                        && it.message().body().asText().startsWith("ann"));
        assertThat(found.subList(1, found.size()))
                .allSatisfy(
                        it -> assertThat(admin().find(MessageSelector.id(it.id().orElseThrow()), ALL))
                                .extracting(FoundMessage::place)
                                .containsExactly(it.place()));
        assertThat(found(MessageSelector.key("k"))).hasSize(18);
        assertThat(found(MessageSelector.key("k "))).isEmpty();
        assertThat(found(MessageSelector.text("bob"))).hasSize(9);
        assertThat(admin().find(ANN, 3)).hasSize(3);
    }

    @Test
    void eraseRemovesJustWhatMatchesAndEverythingElseArrives() {
        fillEveryPlace();
        assertThat(admin().erase(ANN, true, count -> {})).isEqualTo(9);
        assertThat(admin().audit(10)).isEmpty();

        assertThat(admin().erase(ANN)).isEqualTo(9);
        assertThat(found(MessageSelector.text("ann"))).isEmpty();
        assertThat(rows("body_chunk")).isZero();
        assertThat(admin().audit(10)).singleElement().satisfies(entry -> {
            assertThat(entry.action()).isEqualTo("erase by header customer");
            assertThat(entry.affected()).isEqualTo(9);
            assertThat(entry.finished()).isTrue();
        });

        ddl("CREATE QUEUE LaterQueue; CREATE SERVICE Later ON QUEUE LaterQueue (Talk)");
        broker().channel("Client", "Later", "Talk").send(ofBob("after"));
        advance(Duration.ofMinutes(1));
        assertThat(drain("LaterQueue")).containsExactly("bob", "after");
        assertThat(drain(SERVER)).containsExactly("bob", "bob", "bob");
        assertThat(drain(CLIENT)).containsExactlyInAnyOrder("bob", "bob", "end");
        assertThat(deadLetters()).containsExactly("bob");
    }

    @Test
    void aKeyGoesOnInOrderWithoutItsErasedMessages() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        var probe = Probe.failingOnBad();
        activate(SERVER, probe);
        channel()
                .sendAll(List.of(
                        ofAnn("bad"),
                        ofAnn("a"),
                        ofBob("1"),
                        ofAnn("b").withDelay(Duration.ofDays(1)),
                        ofAnn("c"),
                        ofBob("2"),
                        ofAnn("d")));
        settle();

        assertThat(admin().erase(ANN)).isEqualTo(5);
        awaitIdle();
        assertThat(probe.calls).containsExactly("bad", "1", "2");
        assertThat(failures()).isEmpty();
        advance(IDLE);
        assertOnlyTheRecordIsLeft();
    }

    private void assertOnlyTheRecordIsLeft() {
        assertThat(admin().audit(ALL))
                .filteredOn(entry -> entry.action().matches("(erase|purge) .*"))
                .hasSize(1);
        assertNothingIsLeft();
    }

    @Test
    void aGroupKeyMeansBothDirectionsButNotTheBrokersOwnMessages() {
        Talk talk = open(newDialog().groupKey("order 7"));
        send(talk.client(), "request");
        send(talk.server(), "reply").end();
        send(newDialog().groupKey("order 7 ").begin(), "other");
        send(newDialog().groupKey("order 7").begin(), "second");

        MessageSelector order = MessageSelector.groupKey("order 7");
        assertThat(found(order)).containsExactlyInAnyOrder("QUEUE reply", "QUEUE second", "DEAD_LETTER request");
        assertThat(admin().find(order, ALL)).allMatch(it -> it.groupKey().equals(Optional.of("order 7")));
        assertThat(admin().erase(order)).isEqualTo(3);
        assertThat(drain(CLIENT)).containsExactly("end");
        assertThat(drain(SERVER)).containsExactly("other");
    }

    private Dialog ofOrder(String text) {
        return send(newDialog().groupKey("order 7").begin(), text);
    }

    private void assertOrderIsErased(String... found) {
        MessageSelector order = MessageSelector.groupKey("order 7");
        settle();
        assertThat(found(order)).containsExactlyInAnyOrder(found);
        assertThat(admin().find(order, ALL)).allMatch(it -> it.groupKey().equals(Optional.of("order 7")));
        assertThat(admin().erase(order)).isEqualTo(found.length);
        assertThat(found(order)).isEmpty();
    }

    @Test
    void aGroupKeyMeansWhatASideSentHoweverItHasEnded() {
        ofOrder("ended").end();
        ofOrder("failed").endWithError(1, "no");
        Dialog cleaned = ofOrder("cleaned up");
        Dialog forsaken = target(cleaned);
        cleaned.endWithCleanup();
        Dialog first = ofOrder("both ended");
        Dialog second = target(first);
        first.end();
        second.end();
        send(newDialog().groupKey("order 8").begin(), "other").end();

        assertOrderIsErased("QUEUE ended", "QUEUE failed", "QUEUE cleaned up", "DEAD_LETTER both ended");

        assertThat(drain(SERVER)).contains("other").hasSize(4);
        assertThat(rows("kept_group_key")).isOne();
        forsaken.endWithCleanup();
        settle();
        assertThat(rows("kept_group_key")).isZero();
    }

    @Test
    void aGroupKeyMeansLettersThatCameLateOrNeverLeftAndTheirRetries() {
        Talk talk = open(newDialog().groupKey("order 7"));
        one.run(() -> send(talk.server(), "late"));
        talk.client().end();
        one.commit();
        settle();
        talk.server().end();
        send(
                        broker().newDialog("Client", "Nowhere")
                                .contract("Talk")
                                .groupKey("order 7")
                                .begin(),
                        "unsent")
                .endWithError(1, "no");
        Dialog first = ofOrder("unread");
        Dialog second = target(first);
        first.end();
        second.end();
        assertThat(found(MessageSelector.groupKey("order 7")))
                .contains("DEAD_LETTER late", "DEAD_LETTER unsent", "DEAD_LETTER unread");

        admin().retry(failures().stream().map(FailedMessage::id).toList());

        assertOrderIsErased("QUEUE late", "TRANSMISSION_QUEUE unsent", "QUEUE unread");
    }

    @Test
    void aGroupKeyMeansADialogWhoseEndIsRolledBack() {
        ofOrder("in hand").end();
        one.run(() -> queue(SERVER).receive(ALL).get(0).dialog().end());
        Pending<Long> erasing = other.blockedCall(() -> admin().erase(MessageSelector.groupKey("order 7")));
        one.rollback();

        assertThat(erasing.result()).isOne();
        other.commit();
    }

    @Test
    void textIsFoundAcrossTheChunksOfALongBodyAndInUtf16() {
        begin().send(note("x".repeat(512 * 1024 - 2) + "Ännä"));
        begin().send("Note", Body.bytes("an Ännä".getBytes(StandardCharsets.UTF_16LE)));
        Body mislabelled = Body.bytes("Ännä".getBytes(StandardCharsets.UTF_16)).withCharset(StandardCharsets.UTF_8);
        begin().send("Note", mislabelled);
        begin().send(note("Anna"));

        assertThat(admin().erase(MessageSelector.text("Ännä"))).isEqualTo(3);
        assertThat(drain(SERVER)).containsExactly("Anna");
    }

    @Test
    void aMessageInAHandlersHandsIsErasedIfItComesBack() {
        channel().sendAll(List.of(ofAnn("in hand"), ofBob("next")));
        assertThat(take(one, SERVER)).hasSize(2);
        Pending<Long> erasing = other.blockedCall(() -> admin().erase(ANN));
        one.rollback();

        assertThat(erasing.result()).isOne();
        other.commit();
        settle();
        assertThat(drain(SERVER)).containsExactly("next");
    }

    @Test
    void aRetriedLetterAndOneThatCameLateAreErasedToo() {
        Dialog first = begin();
        first.sendAll(List.of(ofAnn("retried"), ofBob("kept")));
        target(first).end();
        admin().retry(failures().stream().map(FailedMessage::id).toList());
        Talk talk = open();
        one.run(() -> talk.client().send(ofAnn("late")));
        talk.server().end();
        one.commit();

        assertThat(admin().erase(ANN)).isEqualTo(2);
        assertThat(deadLetters()).isEmpty();
        assertThat(drain(SERVER)).containsExactly("kept", "end");
    }

    @Test
    void itWorksInBatchesAndOneThatIsCutShortLeavesATrueRecord() {
        channel()
                .sendAll(IntStream.range(0, 1200)
                        .mapToObj(i -> i % 2 == 0 ? ofBob("bob " + i) : ofAnn("ann"))
                        .toList());

        assertThatThrownBy(() -> admin().erase(ANN, false, count -> {
                    throw new CancellationException();
                }))
                .isInstanceOf(CancellationException.class);
        AuditEntry cutShort = admin().audit(1).get(0);
        assertThat(cutShort.finished()).isFalse();
        assertThat(cutShort.affected())
                .isBetween(1L, 599L)
                .isEqualTo(1200 - admin().queueStatus(SERVER).depth());

        List<Long> progress = new ArrayList<>();
        assertThat(admin().erase(ANN, false, progress::add)).isEqualTo(600 - cutShort.affected());
        assertThat(progress).hasSizeGreaterThan(2).isSorted();
        assertThat(drain(SERVER))
                .containsExactlyElementsOf(
                        IntStream.range(0, 600).mapToObj(i -> "bob " + 2 * i).toList());
    }

    @Test
    void amidSendersAndReadersEachMessageIsEitherErasedOrHandledInOrder() {
        var probe = new Probe(message -> {});
        activate(new ReaderSettings(SERVER, 2, 1, 1, 0), probe);
        CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> {
            for (int round = 0; round < 30; round++) {
                List<Message> batch = new ArrayList<>();
                for (int i = round * 20; i < round * 20 + 20; i++) {
                    batch.add(ofAnn("ann " + i).withKey("k" + i % 4));
                    batch.add(ofBob(Integer.toString(i)).withKey("k" + i % 4));
                }
                channel().sendAll(batch);
            }
        });

        long erased = 0;
        do {
            erased += admin().erase(ANN);
        } while (!sending.isDone() || admin().queueStatus(SERVER).depth() > 0);
        sending.join();
        settle();

        Map<Boolean, List<String>> handled =
                probe.calls.stream().collect(Collectors.partitioningBy(text -> text.startsWith("ann")));
        assertThat(handled.get(true)).doesNotHaveDuplicates().hasSize(600 - (int) erased);
        assertThat(handled.get(false)).doesNotHaveDuplicates().hasSize(600);
        assertThat(handled.get(false).stream()
                        .map(Integer::valueOf)
                        .collect(Collectors.groupingBy(i -> i % 4))
                        .values())
                .allSatisfy(ofKey -> assertThat(ofKey).isSorted());
        assertThat(failures()).isEmpty();
    }

    @Test
    void purgeEmptiesOneQueueAndItsOpenDialogsGoOn() {
        Talk talk = open();
        talk.client().sendAll(Collections.nCopies(1100, note("junk")));
        talk.client().send(note(longText("delayed")).withDelay(Duration.ofDays(1)));
        talk.server().setTimer(Duration.ZERO);
        send(talk.server(), "other queue");
        send(begin(), "junk").end();
        send(begin(), "junk").endWithError(1, "no");
        channel().sendAll(List.of(note("junk"), keyed("k", "junk").withTimeToLive(Duration.ofDays(1))));

        assertThat(admin().purge(SERVER, true, count -> {})).isEqualTo(1105);
        assertThat(admin().purge(SERVER)).isEqualTo(1105);
        assertThat(admin().queueStatus(SERVER).depth()).isZero();
        assertThat(admin().audit(1).get(0).action()).isEqualTo("purge queue ServerQueue");

        send(talk.client(), "after").end();
        assertThat(drain(SERVER)).containsExactly("after", "end");
        talk.server().end();
        assertThat(deadLetters()).containsExactly("other queue");
        admin().discard(failures().get(0).id());
        advance(IDLE);
        assertOnlyTheRecordIsLeft();
    }

    @Test
    void inATransactionItIsUndoneWithThat() {
        channel().send(ofAnn("back"));
        assertThat(one.call(() -> admin().erase(ANN))).isOne();
        one.rollback();

        assertThat(admin().audit(1)).isEmpty();
        assertThat(drain(SERVER)).containsExactly("back");
    }

    @Test
    void theShellsReceiveHasTheKeysTheHeadersAndTheDueTime() {
        engine.clock().stop();
        Instant due = Instant.ofEpochMilli(engine.clock().millis()).plusSeconds(60);
        open(newDialog().groupKey("order 7")).server().send(ofAnn("reply").withDeliveryTime(due));
        advance(Duration.ofMinutes(1));
        UUID id = queue(CLIENT).peek(1).get(0).messageId();

        assertThat(admin().execute(
                                "RECEIVE message_key, conversation_group_key, message_id, headers, due_time FROM ClientQueue")
                        .get(0)
                        .rows())
                .containsExactly(List.of("k", "order 7", id, "{\"customer\":\"c-17\"}", due));
    }

    @Test
    void mistakesAreNamed() {
        assertRefused(208, () -> admin().purge("Nothing"), "queue 'Nothing'");
        assertRefused(9663, () -> admin().purge("ServiceBrokerQueue"), "built in");
        assertRefused(0, () -> MessageSelector.text(" "), "blank");
        assertRefused(0, () -> admin().find(ANN, 0), "1 or more");
        assertNothingIsLeft();
    }

    @Test
    void textIsNotFoundInBytesThatMeanSomethingElse() {
        // In UTF-16 this name has the bytes of "gN".
        String name = "李";
        begin().send(note("billingName"));
        begin().send("Note", Body.bytes("billingName".getBytes(StandardCharsets.UTF_8)));
        begin().send(note(name));
        begin().send("Note", Body.bytes(new byte[] {(byte) 0xC0, 1, (byte) 0xE6, (byte) 0x9D, (byte) 0x8E, 0}));

        assertThat(admin().erase(MessageSelector.text(name))).isEqualTo(2);
        assertThat(drain(SERVER)).containsExactly("billingName", "billingName");
    }

    @Test
    void whileItWaitsForOneNamedMessageItHoldsNoOther() {
        assumeTrue(kind.isShared(), "Derby's scan itself waits for the application");
        for (List<String> names : List.of(List.of("a", "b"), List.of("b", "a"))) {
            names.forEach(name -> channel().schedule(name, ofAnn(name).withDelay(Duration.ofDays(1))));
            one.run(() -> channel().cancel(names.get(0)));
            var erasing = CompletableFuture.supplyAsync(() -> admin().erase(ANN));
            eventually(() -> assertThat(rows("scheduled_message")).isOne());

            assertThat(one.call(() -> channel().cancel(names.get(1)))).isFalse();
            one.commit();
            assertThat(erasing.join()).isOne();
        }
    }
}
