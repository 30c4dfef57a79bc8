package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Diagnosis;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.catalog.Export;
import io.parley.engine.testing.Gate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** MAX_RATE. The clock stands, so each test says when time passes. */
class RateTest extends Conformance {
    private static final Duration SECOND = Duration.ofSeconds(1);

    @BeforeEach
    void stopTheClock() {
        engine.clock().stop();
    }

    private void rate(String rate) {
        ddl("ALTER QUEUE ServerQueue WITH ACTIVATION (MAX_RATE = " + rate + ")");
    }

    private void backlog(int messages) {
        broker().channel("Client", "Server", "Talk")
                .sendAll(IntStream.range(0, messages)
                        .mapToObj(i -> note("m" + i))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"SECOND, 1000", "MINUTE, 60000", "HOUR, 3600000"})
    void aBacklogGetsTheRateInEachPeriodAndNoMore(String period, long millis) {
        rate("5 PER " + period);
        backlog(12);
        var probe = new Probe();
        activate(new ReaderSettings(SERVER, 4, 100, 10, 0), probe);
        settle();
        assertThat(probe.calls).hasSize(5);

        advance(Duration.ofMillis(millis - 1));
        assertThat(probe.calls).hasSize(5);
        advance(Duration.ofMillis(1));
        assertThat(probe.calls).hasSize(10);
        advance(Duration.ofMillis(millis));
        assertThat(probe.calls).hasSize(12).doesNotHaveDuplicates();
    }

    @Test
    void theWindowSlides() {
        rate("5 PER SECOND");
        var probe = new Probe();
        activate(SERVER, probe);
        backlog(2);
        advance(Duration.ofMillis(900));
        backlog(20);
        settle();
        assertThat(probe.calls).hasSize(5);

        advance(Duration.ofMillis(100));
        assertThat(probe.calls).hasSize(7);
        advance(Duration.ofMillis(900));
        assertThat(probe.calls).hasSize(10);
    }

    @Test
    void aProgramsFirstCallCountsWhenItReturnsAndALaterOneWhenItBegins() {
        rate("1 PER SECOND");
        backlog(3);
        var probe = new Probe(message -> engine.clock().advance(Duration.ofMillis(300)));
        activate(new ReaderSettings(SERVER, 1, 100, 1, 0), probe);
        settle();

        advance(Duration.ofMillis(999));
        assertThat(probe.calls).hasSize(1);
        advance(Duration.ofMillis(1));
        assertThat(probe.calls).hasSize(2);
        advance(Duration.ofMillis(700));
        assertThat(probe.calls).hasSize(3);
    }

    @Test
    void retriesCount() {
        rate("3 PER SECOND");
        poison("MAX_ATTEMPTS = 5, RETRY_DELAY = 0, ACTION = DEAD_LETTER");
        var probe = Probe.failingOnBad();
        send(begin(), "bad", "good");
        activate(new ReaderSettings(SERVER, 2, 100, 10, 0), probe);
        settle();
        assertThat(probe.calls).containsExactly("bad", "bad", "bad");

        advance(SECOND);
        assertThat(probe.calls).containsExactly("bad", "bad", "bad", "bad", "bad", "good");
        assertThat(deadLetters()).containsExactly("bad");
    }

    @Test
    void theBrokersOwnMessagesDoNotCount() {
        rate("3 PER SECOND");
        var probe = new Probe();
        List.of("1", "2", "3", "4").forEach(text -> send(begin(), text).end());
        activate(SERVER, probe);
        settle();

        assertThat(probe.calls).containsExactly("1", "2", "3");
    }

    @Test
    void aBatchHandlerGetsOneMessageAtATime() {
        rate("2 PER SECOND");
        send(begin(), "1", "2", "3");
        List<List<String>> batches = new CopyOnWriteArrayList<>();
        activate(SERVER, new Batches(batches));
        settle();

        assertThat(batches).containsExactly(List.of("1"), List.of("2"));
    }

    /** A batch handler. */
    public record Batches(List<List<String>> seen) {
        @OnMessage
        public void handle(List<ReceivedMessage> messages) {
            seen.add(labels(messages));
        }
    }

    @Test
    void aChangeHoldsAtOnce() {
        rate("2 PER HOUR");
        backlog(20);
        var probe = new Probe();
        activate(SERVER, probe);
        settle();

        rate("6 PER HOUR");
        settle();
        assertThat(probe.calls).hasSize(6);
        rate("1 PER MINUTE");
        advance(Duration.ofMinutes(1));
        assertThat(probe.calls).hasSize(7);
        rate("NONE");
        settle();
        assertThat(probe.calls).hasSize(20);
        assertNothingIsLeft();
    }

    @Test
    void aRestartGivesNothingBack() {
        rate("2 PER HOUR");
        backlog(5);
        var probe = new Probe();
        activate(SERVER, probe);
        settle();

        restart();
        activate(SERVER, probe);
        settle();
        assertThat(probe.calls).hasSize(2);
    }

    @Test
    void serversShareTheRateAndACallCountsBeforeItIsReported() {
        assumeTrue(kind.isShared());
        rate("4 PER HOUR");
        backlog(20);
        Gate gate = newGate();
        var stuck = new Probe(message -> gate.pass());
        activate(SERVER, stuck);
        eventually(() -> assertThat(gate.waiting()).isOne());

        var probe = new Probe();
        try (Engine second = Engine.start(BY_HAND, platform.host())) {
            Readers readers = second.activate(new ReaderSettings(SERVER, 3, 100, 1, 0), Program.of(probe));
            eventually(() -> assertThat(probe.calls).hasSize(3));
            eventually(() -> assertThat(readers.running()).isZero());
            gate.open();
            settle();
            second.runHousekeeping();
            awaitIdle();
        }

        assertThat(probe.calls).hasSize(3);
        assertThat(stuck.calls).hasSize(1);
    }

    @Test
    void aQueueThatWaitsForItsRateIsNotStalled() {
        rate("1 PER HOUR");
        backlog(2);
        activate(SERVER, new Probe());
        settle();
        advance(Duration.ofSeconds(10));
        advance(Duration.ofMinutes(5));

        assertThat(admin().diagnose()).noneMatch(found -> found.code() == Diagnosis.Code.QUEUE_STALLED);
    }

    @Test
    void itIsAppliedExportedAndShown() {
        assertThat(admin().apply("CREATE QUEUE BankQueue WITH ACTIVATION (MAX_RATE = 5 PER SECOND)"))
                .hasSize(1);
        ddl("ALTER QUEUE BankQueue WITH ACTIVATION (MAX_QUEUE_READERS = 3)");
        restart();

        String exported = Export.script(engine.definitions().current());
        assertThat(exported).contains("MAX_QUEUE_READERS = 3, MAX_RATE = 5 PER SECOND)");
        assertThat(admin().apply(exported)).isEmpty();
        assertThat(admin().execute("SELECT max_rate, max_rate_per FROM sys.service_queues WHERE name = 'BankQueue'")
                        .get(0)
                        .rows())
                .containsExactly(List.of(5L, "SECOND"));
        assertRefused(0, () -> rate("0 PER SECOND"), "MAX_RATE must be a whole number from 1");
        assertRefused(102, () -> rate("5 PER WEEK"), "SECOND");
    }
}
