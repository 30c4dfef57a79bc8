package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Topic;
import io.parley.engine.catalog.Export;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Topics with RETENTION, and subscriptions that START FROM their history. */
class HistoryTest extends OneWay {
    private static final String TOPIC =
            "CREATE TOPIC Ledger FROM SERVICE Client ON CONTRACT Talk WITH RETENTION = 30 DAYS";
    private static final String SUBSCRIBE = "CREATE SUBSCRIPTION Checks ON TOPIC Ledger TO SERVICE 'Server' ";
    private static final String FROM_EARLIEST = SUBSCRIBE + "START FROM EARLIEST";

    @BeforeEach
    void createTopic() {
        ddl(TOPIC);
    }

    private Topic ledgerTopic() {
        return broker().topic("Ledger");
    }

    private void publish(String... texts) {
        Stream.of(texts).forEach(text -> ledgerTopic().publish(keyed("k", text)));
    }

    private List<Object> lag() {
        return admin().execute("SELECT is_catching_up, lag_messages FROM sys.subscriptions WHERE name = 'Checks'")
                .get(0)
                .rows()
                .get(0);
    }

    private void assertNothingIsLeftOnceForgotten() {
        advance(Duration.ofDays(31));
        assertNothingIsLeft();
    }

    @Test
    void aNewSubscriptionGetsTheHistoryAndThenWhatIsPublished() {
        publish("1", longText("2"));
        restart();
        ddl(FROM_EARLIEST);
        restart();
        publish("3");
        assertThat(drain(SERVER)).isEmpty();
        assertThat(lag()).containsExactly(1L, 3L);

        settle();
        assertThat(lag()).containsExactly(0L, 0L);
        publish("4");
        assertThat(drain(SERVER)).containsExactly("1", longText("2"), "3", "4");
        assertNothingIsLeftOnceForgotten();
    }

    @Test
    void eachMessageIsKeptOnceHoweverManySubscribeAndARepeatIsNot() {
        ddl("CREATE SERVICE Audit ON QUEUE ServerQueue (Talk)");
        ledgerTopic().subscribe("A", "Server");
        ledgerTopic().subscribe("B", "Audit");
        ledgerTopic().publishAll(Collections.nCopies(2, note("once").withDeduplicationId("id")));
        one.run(() -> publish("undone"));
        one.rollback();

        assertThat(rows("topic_message")).isOne();
    }

    @Test
    void itStartsFromATimeOrFromNowAndKeepsToItsCondition() {
        engine.clock().stop();
        ddl("CREATE SERVICE Audit ON QUEUE ClientQueue (Talk)");
        publish("early");
        advance(Duration.ofHours(1));
        Instant time = Instant.ofEpochMilli(engine.clock().millis());
        ledgerTopic()
                .publishAll(List.of(
                        keyed("k", "wanted"),
                        keyed("k", "unwanted").withHeader("test", "1"),
                        note("stale").withTimeToLive(Duration.ofMinutes(1))));
        advance(Duration.ofHours(1));
        ddl(SUBSCRIBE + "WHERE test IS NULL START FROM '" + time + "'");
        ddl("CREATE SUBSCRIPTION Fresh ON TOPIC Ledger TO SERVICE 'Audit' START FROM NOW");
        publish("live");
        settle();

        assertThat(drain(SERVER)).containsExactly("wanted", "live");
        assertThat(drain(CLIENT)).containsExactly("live");
        assertThat(deadLetters()).isEmpty();
    }

    @Test
    void whatIsPastTheRetentionIsGone() {
        publish("forgotten");
        advance(Duration.ofDays(20));
        publish("kept");
        engine.clock().advance(Duration.ofDays(11));
        ddl(FROM_EARLIEST);
        settle();

        assertThat(drain(SERVER)).containsExactly("kept");
        assertThat(rows("topic_message")).isOne();
    }

    @Test
    void aMessageThatDrewItsPlaceEarlyAndCommitsLateIsNotMissed() {
        one.run(() -> ledgerTopic().publish(keyed("slow", "late")));
        publish("early");
        Pending<Void> subscribing = other.blocked(() -> ddl(FROM_EARLIEST));
        one.commit();
        subscribing.result();
        other.commit();
        settle();

        assertThat(drain(SERVER)).containsExactlyInAnyOrder("early", "late");
    }

    @Test
    void aCopyThatCommitsAfterTheHistoryHasBeenSentIsNotOvertaken() {
        publish("1");
        ddl(FROM_EARLIEST);
        one.run(() -> publish("2"));
        settle();
        Pending<Void> next = other.blocked(() -> publish("3"));
        one.commit();
        next.result();
        other.commit();
        assertThat(drain(SERVER)).containsExactly("1");
        settle();

        assertThat(drain(SERVER)).containsExactly("2", "3");
        assertNothingIsLeftOnceForgotten();
    }

    private Dialogs dialogs() {
        return new Dialogs(engine.store(), ChannelsAndTopics.CHANNELS);
    }

    /** Locks the dialog that carries a key to the subscriber. */
    private void hold(Session session, String key) {
        session.run(() -> dialogs().run(op -> {
            var address =
                    new ChannelAddress("Client", "Server", "Talk", op.catalog().id(ObjectKind.TOPIC.key("Ledger")));
            op.sides().lockOrCreate(address.lane(op.catalog(), key));
        }));
    }

    private List<String> publishNumbered(String key, int from, int to) {
        List<String> texts = IntStream.range(from, to).mapToObj(i -> key + i).toList();
        ledgerTopic().publishAll(texts.stream().map(text -> keyed(key, text)).toList());
        return texts;
    }

    @ParameterizedTest
    @CsvSource({"a, b", "b, a"})
    void aHeldKeyKeepsNoOtherWaitingAndThenArrivesWhole(String held, String free) {
        List<String> ofHeld = new ArrayList<>(publishNumbered(held, 0, 210));
        List<String> ofFree = new ArrayList<>(publishNumbered(free, 0, 2));
        ddl(FROM_EARLIEST);
        ofHeld.addAll(publishNumbered(held, 210, 212));
        ofFree.addAll(publishNumbered(free, 2, 4));
        hold(one, held);

        settle();
        ofFree.addAll(publishNumbered(free, 4, 5));
        ofHeld.addAll(publishNumbered(held, 212, 213));

        assertThat(drain(SERVER)).containsExactlyElementsOf(ofFree);
        assertThat(lag()).last().isEqualTo(213L);
        one.rollback();
        settle();
        assertThat(drain(SERVER)).containsExactlyElementsOf(ofHeld);
        assertNothingIsLeftOnceForgotten();
    }

    @Test
    void aKeyThatIsLetGoInTheMiddleOfItsHistoryKeepsItsOrder() {
        List<String> all = publishNumbered("k", 0, 210);
        ddl(FROM_EARLIEST);
        hold(one, "k");
        dialogs().call(op -> CatchingUp.step(op, new HashMap<>()));
        one.rollback();

        settle();

        assertThat(drain(SERVER)).containsExactlyElementsOf(all);
    }

    @Test
    void aPublisherWithAnOldSnapshotOvertakesNothing() {
        assumeTrue(kind == DatabaseKind.POSTGRESQL);
        ddl(FROM_EARLIEST);
        one.run(() -> publish("1"));
        settle();
        other.run(() -> {
            platform.update("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            record("takes its snapshot");
        });
        one.commit();
        other.run(() -> publish("2"));
        other.commit();
        settle();

        assertThat(drain(SERVER)).containsExactly("1", "2");
    }

    @Test
    void underLiveTrafficEachKeyArrivesWholeAndInOrder() throws Exception {
        int keys = 3;
        var commits = Stream.generate(AtomicInteger::new).limit(keys).toList();
        ledgerTopic()
                .publishAll(IntStream.range(0, 450)
                        .mapToObj(i -> keyed(
                                "k" + i % keys,
                                "k" + i % keys + " " + commits.get(i % keys).getAndIncrement()))
                        .toList());
        var stop = new AtomicBoolean();
        ExecutorService threads = Executors.newCachedThreadPool();
        withSecondServer(second -> {
            // Two threads for each key. The first message locks it, so that the count after it is in commit order.
            List<CompletableFuture<Void>> publishers = IntStream.range(0, 2 * keys)
                    .mapToObj(i -> CompletableFuture.runAsync(
                            () -> {
                                Topic topic = (i < keys ? engine : second)
                                        .createConnection()
                                        .topic("Ledger");
                                String key = "k" + i % keys;
                                while (!stop.get()) {
                                    platform.inTransaction(() -> {
                                        topic.publish(keyed(key, "lock").withHeader("lock", "1"));
                                        topic.publish(keyed(
                                                key,
                                                key + " "
                                                        + commits.get(i % keys).getAndIncrement()));
                                        return true;
                                    });
                                }
                            },
                            threads))
                    .toList();
            try {
                ddl(SUBSCRIBE + "WHERE lock IS NULL START FROM EARLIEST");
                int until = commits.get(0).get() + 60;
                while (commits.get(0).get() < until && publishers.stream().noneMatch(CompletableFuture::isDone)) {
                    engine.runHousekeeping();
                }
            } finally {
                stop.set(true);
                threads.shutdown();
                publishers.forEach(CompletableFuture::join);
            }
        });
        settle();

        List<String> received = drain(SERVER);
        for (int key = 0; key < keys; key++) {
            String start = "k" + key + " ";
            assertThat(received.stream().filter(text -> text.startsWith(start)))
                    .containsExactlyElementsOf(
                            IntStream.range(0, commits.get(key).get())
                                    .mapToObj(n -> start + n)
                                    .toList());
        }
    }

    @Test
    void applyingAgainRepeatsNothingAndExportBringsTheSameBack() {
        publish("1");
        admin().apply(FROM_EARLIEST);
        settle();
        admin().apply(SUBSCRIBE + "WHERE a IS NULL START FROM '2001-02-03 04:05'");
        settle();
        assertThat(drain(SERVER)).containsExactly("1");
        restart();

        String exported = Export.script(engine.definitions().current());
        assertThat(exported)
                .contains("WITH RETENTION = 30 DAYS;", "WHERE [a] IS NULL START FROM N'2001-02-03T04:05:00Z';");
        assertThat(admin().apply(exported)).isEmpty();
    }

    @Test
    void whatWasPublishedIsStillDeliveredIfTheSubscriptionIsDropped() {
        publish("history");
        ddl(FROM_EARLIEST);
        publish("deferred");
        assertRefused(0, () -> ddl("DROP TOPIC Ledger"), "wait for a subscription to catch up");
        ddl("DROP SUBSCRIPTION Checks ON TOPIC Ledger");
        settle();
        assertThat(drain(SERVER)).containsExactly("deferred");

        assertRefused(0, () -> admin().apply("DROP TOPIC Ledger"), "2 message(s) of its history");
        ddl("DROP TOPIC Ledger");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aNewBrokerDoesNotCatchUpForTheOriginal() {
        publish("history");
        ddl(FROM_EARLIEST);
        publish("deferred");
        ddl("ALTER DATABASE CURRENT SET NEW_BROKER");

        assertThat(deadLetters()).containsExactly("deferred");
        assertThat(drain(SERVER)).isEmpty();
    }

    @Test
    void mistakesAreNamed() {
        assertRefused(0, () -> ddl(SUBSCRIBE + "START FROM 'yesterday'"), "START FROM needs");
        assertRefused(0, () -> ddl(TOPIC.replace("Ledger", "Other").replace("30", "0")), "RETENTION must be");
        ddl("CREATE TOPIC Plain FROM SERVICE Client");
        assertRefused(0, () -> ddl(FROM_EARLIEST.replace("Ledger", "Plain")), "keeps no history");
        ddl(FROM_EARLIEST);
        assertRefused(0, () -> ddl(FROM_EARLIEST.replace("Checks", "Again")), "join their conditions");
        assertRefused(
                0, () -> admin().apply("CREATE TOPIC Ledger FROM SERVICE Client ON CONTRACT Talk"), "keeps no history");
    }

    @Test
    void subscribingAnewIsRefusedWhileItWouldRepeatDeferredCopies() {
        ddl("CREATE TOPIC Book FROM SERVICE Client ON CONTRACT Talk WITH RETENTION = 30 DAYS");
        broker().topic("Book").publish(keyed("k", "1"));
        String subscribe = "CREATE SUBSCRIPTION Again ON TOPIC Book TO SERVICE 'Server' START FROM EARLIEST";
        ddl(subscribe);
        broker().topic("Book").publish(keyed("k", "2"));

        assertThatThrownBy(() -> ddl("DROP SUBSCRIPTION Again ON TOPIC Book; " + subscribe))
                .hasMessageContaining("START FROM would repeat");
        settle();
        assertThat(drain(SERVER)).containsExactly("2");

        ddl(subscribe);
        settle();
        assertThat(drain(SERVER)).containsExactly("1", "2");
    }
}
