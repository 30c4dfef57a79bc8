package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Message;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.Pending;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NamedMessageTest extends OneWay {
    private static final Duration DAY = Duration.ofDays(1);

    private static Message tomorrow(String text) {
        return keyed("k", text).withDelay(DAY);
    }

    @Test
    void itHoldsUpNothingAndIsInNoQueueUntilItIsDue() {
        engine.clock().stop();
        Instant due = Instant.ofEpochMilli(engine.clock().millis()).plus(DAY);
        channel().schedule("remind", tomorrow("reminder").withHeader("a", "b"));
        assertThat(admin().queueStatus(SERVER).depth()).isZero();
        assertThat(admin().queueStatus(SERVER).oldestEnqueueTime()).isEmpty();
        channel().send(keyed("k", "passes"));
        advance(DAY.minusMillis(1));
        assertThat(drain(SERVER)).containsExactly("passes");

        advance(Duration.ofMillis(1));
        assertThat(take(SERVER)).singleElement().satisfies(message -> {
            assertThat(label(message)).isEqualTo("reminder");
            assertThat(message.key()).hasValue("k");
            assertThat(message.headers()).isEqualTo(Map.of("a", "b"));
            assertThat(message.dueTime()).hasValue(due);
        });
        assertThat(channel().cancel("remind")).isFalse();
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aLaterOneOfTheSameNameReplacesItAndOthersStay() {
        channel().schedule("remind", tomorrow(longText("first")));
        channel().schedule("remind", keyed("k", "second").withDelay(DAY.multipliedBy(2)));
        channel().schedule("remind ", tomorrow("other name"));
        broker().channel("Server", "Server", "Talk").schedule("remind", tomorrow("other channel"));
        restart();

        advance(DAY.plusHours(1));
        assertThat(drain(SERVER)).containsExactlyInAnyOrder("other name", "other channel");
        advance(DAY);
        assertThat(drain(SERVER)).containsExactly("second");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void schedulingAndCancellingJoinTheTransaction() {
        one.run(() -> channel().schedule("undone", tomorrow("undone")));
        one.rollback();
        channel().schedule("kept", tomorrow("kept"));
        channel().schedule("cancelled", tomorrow(longText("cancelled")));
        assertThat(one.call(() -> channel().cancel("kept"))).isTrue();
        one.rollback();
        withSecondServer(second -> assertThat(second.createConnection()
                        .channel("Client", "Server", "Talk")
                        .cancel("cancelled"))
                .isTrue());
        assertThat(channel().cancel("cancelled")).isFalse();
        advance(DAY);

        assertThat(drain(SERVER)).containsExactly("kept");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void anOpenTransactionKeepsItsNameFromOthers() {
        one.run(() -> channel().schedule("remind", tomorrow("first")));
        Pending<Boolean> cancel = other.blockedCall(() -> channel().cancel("remind"));
        advance(DAY);
        assertThat(drain(SERVER)).isEmpty();
        one.commit();
        assertThat(cancel.result()).isTrue();
        settle();
        other.commit();

        assertThat(drain(SERVER)).isEmpty();
        assertNothingIsLeft();
    }

    @Test
    void oneWhoseKeyIsHeldWaitsAndHoldsUpNoOther() {
        channel().schedule("a", tomorrow("held"));
        channel().schedule("b", keyed("free", "free").withDelay(DAY));
        one.run(() -> channel().send(keyed("k", "first")));
        advance(DAY);
        assertThat(drain(SERVER)).containsExactly("free");
        one.commit();
        settle();

        assertThat(drain(SERVER)).containsExactly("first", "held");
    }

    @Test
    void eachIsEitherCancelledInTimeOrReceivedOnce() {
        engine.clock().stop();
        List<String> names = IntStream.range(0, 450).mapToObj(i -> "n" + i).toList();
        platform.inTransaction(() -> {
            names.forEach(name -> channel().schedule(name, tomorrow(name)));
            return true;
        });
        engine.clock().advance(DAY);
        CompletableFuture<List<String>> cancelled = CompletableFuture.supplyAsync(() -> IntStream.range(0, 150)
                .mapToObj(i -> names.get(i * 97 % 450))
                .filter(channel()::cancel)
                .toList());
        while (!cancelled.isDone()) {
            engine.runHousekeeping();
        }
        settle();

        assertThat(Stream.concat(drain(SERVER).stream(), cancelled.join().stream()))
                .containsExactlyInAnyOrderElementsOf(names);
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void thoseOfOneKeyComeInTheOrderOfTheirTimes() {
        engine.clock().stop();
        channel().schedule("c", keyed("k", "3").withDelay(DAY.plusHours(1)));
        channel().schedule("b", tomorrow("1"));
        channel().schedule("a", tomorrow("2"));
        advance(DAY.multipliedBy(2));

        assertThat(drain(SERVER)).containsExactly("1", "2", "3");
    }

    @Test
    void aRunningServerSendsItWithoutAPoll() {
        restart(EngineSettings.DEFAULT.withPollInterval(Duration.ofHours(1)));
        channel().schedule("soon", note("soon").withDelay(Duration.ofMillis(200)));

        assertThat(labels(platform.inTransaction(() -> queue(SERVER).receive(1, Pending.PATIENCE))))
                .containsExactly("soon");
    }

    @Test
    void thoseThatWaitCostNoStatement() {
        AtomicInteger trips = restartCountingTrips();
        IntSupplier round = () -> {
            int before = trips.get();
            channel().send(note("passing"));
            assertThat(drain(SERVER)).hasSize(1);
            engine.runHousekeeping();
            return trips.get() - before;
        };
        engine.clock().stop();
        round.getAsInt();
        int alone = round.getAsInt();
        IntStream.range(0, 50).forEach(i -> channel().schedule("n" + i, tomorrow("waiting")));

        assertThat(round.getAsInt()).isLessThanOrEqualTo(alone);
    }

    @Test
    void applyRefusesToBreakItAndWhatIsBrokenIsADeadLetter() {
        channel().schedule("remind", tomorrow("orphan"));
        assertRefused(0, () -> admin().apply("DROP SERVICE Client"), "1 queued message");
        assertRefused(0, () -> admin().apply("CREATE CONTRACT Talk (Request SENT BY INITIATOR)"), "1 queued message");
        ddl("DROP SERVICE Client");
        advance(DAY);

        assertOnlyDeadLettersAreLeft("orphan");
    }

    @Test
    void aNewBrokerDoesNotSendTheOriginals() {
        channel().schedule("remind", tomorrow("the original's"));
        ddl("ALTER DATABASE CURRENT SET NEW_BROKER");
        advance(DAY);

        assertOnlyDeadLettersAreLeft("the original's");
    }

    @Test
    void aMistakeLeavesTheEarlierMessageAndTheTransaction() {
        channel().schedule("remind", tomorrow("kept"));
        one.run(() -> {
            assertRefused(8432, () -> channel().schedule("remind", Message.of("Reply")));
            assertRefused(
                    0, () -> channel().schedule("remind", tomorrow("x").withDeduplicationId("x")), "deduplication");
            assertRefused(0, () -> channel().schedule("", tomorrow("x")), "name");
            assertRefused(0, () -> channel().cancel("\0"), "NUL");
            assertRefused(
                    8423, () -> broker().channel("Nobody", "Server", "Talk").cancel("remind"));
        });
        one.commit();
        advance(DAY);

        assertThat(drain(SERVER)).containsExactly("kept");
    }

    @Test
    void manyOfAHeldKeyHoldUpNoOthersAndKeepTheirOrder() {
        engine.clock().stop();
        List<String> held = IntStream.range(0, 450).mapToObj(i -> "held " + i).toList();
        platform.commit(() -> held.forEach(name -> channel().schedule(name, tomorrow(name))));
        channel().schedule("free", keyed("free", "free").withDelay(DAY.plusMinutes(1)));
        one.run(() -> channel().send(keyed("k", "first")));
        advance(DAY.plusHours(1));
        assertThat(drain(SERVER)).containsExactly("free");

        one.commit();
        advance(Duration.ofMinutes(1));
        assertThat(drain(SERVER))
                .startsWith("first")
                .endsWith(held.toArray(String[]::new))
                .hasSize(451);
    }
}
