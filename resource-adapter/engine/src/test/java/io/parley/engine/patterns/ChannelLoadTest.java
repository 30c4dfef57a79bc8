package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Message;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.Step;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code -Dparley.test.keys=100000} makes the first test a million sends, and {@code -Dparley.test.batch} sizes the last. */
class ChannelLoadTest extends OneWay {
    private static final int KEYS = Integer.getInteger("parley.test.keys", 200);
    private static final int BATCH = Integer.getInteger("parley.test.batch", 1000);
    private static final int SENDS_PER_KEY = 10;

    /** Checks that each key's numbers come in order, and each once. */
    public static class Counter {
        final Map<String, Integer> next = new ConcurrentHashMap<>();
        final List<String> wrong = new CopyOnWriteArrayList<>();

        @OnMessage
        public void handle(List<ReceivedMessage> messages) {
            for (ReceivedMessage message : messages) {
                String key = message.key().orElseThrow();
                if (next.merge(key, 1, Integer::sum) != Integer.parseInt(label(message)) + 1) {
                    wrong.add(key + "/" + label(message));
                }
            }
        }
    }

    @Test
    @Timeout(value = 3, unit = TimeUnit.HOURS)
    void manySendsOverManyKeysLeaveNothingOnceIdle() {
        for (int first = 0; first < KEYS; first += 100) {
            int keys = Math.min(100, KEYS - first);
            int from = first;
            channel()
                    .sendAll(IntStream.range(0, keys * SENDS_PER_KEY)
                            .mapToObj(i -> keyed("k" + (from + i % keys), Integer.toString(i / keys)))
                            .toList());
        }
        var counter = new Counter();
        activate(new ReaderSettings(SERVER, 2, 100, 500, 0), counter);
        Awaitility.await().atMost(Duration.ofHours(2)).until(platform.workers()::isIdle);

        assertThat(counter.wrong).isEmpty();
        assertThat(counter.next).hasSize(KEYS);
        assertThat(counter.next.values()).containsOnly(SENDS_PER_KEY);
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void orderHoldsWhileServersSendAndDialogsAreRenewed() {
        int rounds = 30;
        var counter = new Counter();
        activate(new ReaderSettings(SERVER, 2, 100, 1, 0), counter);
        withSecondServer(second -> {
            List<Engine> servers = List.of(engine, second);
            List<Pending<Boolean>> senders = IntStream.range(0, 3)
                    .mapToObj(sender -> platform.newSession().start(() -> {
                        platform.transactionManager().commit();
                        for (int i = 0; i < rounds; i++) {
                            servers.get(i % 2)
                                    .createConnection()
                                    .channel("Client", "Server", "Talk")
                                    .sendAll(List.of(keyed(sender + "x", "" + i), keyed(sender + "y", "" + i)));
                            servers.forEach(server -> server.clock().advance(IDLE));
                            servers.get(sender % 2).runHousekeeping();
                        }
                        return true;
                    }))
                    .toList();
            senders.forEach(Pending::result);
        });
        settle();

        assertThat(counter.wrong).isEmpty();
        assertThat(counter.next).hasSize(6);
        assertThat(counter.next.values()).containsOnly(rounds);
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aLargeBatchIsOneTransactionOfFewRoundTrips() {
        ddl(
                "CREATE TOPIC Mass FROM SERVICE Client ON CONTRACT Talk; CREATE SUBSCRIPTION S ON TOPIC Mass TO SERVICE 'Server'");
        AtomicInteger trips = restartCountingTrips();
        Body body = Body.bytes(new byte[10_240]);
        List<Message> messages = IntStream.range(0, BATCH)
                .mapToObj(i ->
                        Message.of("Note", body).withKey("k" + i % (BATCH / 10)).withDeduplicationId("m" + i))
                .toList();

        for (Step batch : List.<Step>of(
                () -> channel().sendAll(messages), () -> broker().topic("Mass").publishAll(messages))) {
            trips.set(0);
            platform.commit(batch);
            // Elsewhere each id and key takes statements of its own.
            assertThat(trips.get()).isLessThan(kind == DatabaseKind.POSTGRESQL ? BATCH / 10 : BATCH * 10);
        }
        assertThat(admin().queueStatus(SERVER).depth()).isEqualTo(2L * BATCH);
    }
}
