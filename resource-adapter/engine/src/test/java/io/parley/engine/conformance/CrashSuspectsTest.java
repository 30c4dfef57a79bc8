package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.Body;
import io.parley.FailedMessage;
import io.parley.FailedMessage.State;
import io.parley.ReceivedMessage;
import io.parley.RetryLater;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.Gate;
import io.parley.engine.testing.Logged;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which messages have their attempt recorded first after an unclean end, and what becomes of that record. */
class CrashSuspectsTest extends Conformance {
    private final List<String> recordedFirst = new CopyOnWriteArrayList<>();
    private final Logger traces = Logger.getLogger("io.parley.trace.activation");

    @AutoClose
    private final Logged logged = new Logged();

    @BeforeEach
    void trace() {
        traces.setLevel(Level.ALL);
    }

    @AfterEach
    void stopTracing() {
        traces.setLevel(null);
    }

    @Test
    void onlyAsManyAsTheReadersCanHoldAndOnlyThoseThatWereWaiting() {
        IntStream.range(0, 4).forEach(i -> send(begin(), "old " + i));
        restartAfterACrash();
        activate(new ReaderSettings(SERVER, 1, 100, 2, 0), noting());
        awaitIdle();
        send(begin(), "new");

        assertThat(failures()).isEmpty();
        assertThat(recordedFirst).containsExactly("old 0", "old 1");
    }

    @Test
    void messagesOfAHigherPriorityDoNotUseUpTheShareOfTheOthers() {
        ddl("CREATE BROKER PRIORITY Urgent FOR CONVERSATION SET (CONTRACT_NAME = [DEFAULT], PRIORITY_LEVEL = 9)");
        send(begin(), "usual");
        IntStream.range(0, 3)
                .forEach(i -> broker().newDialog("Client", "Server").begin().send("DEFAULT", Body.text("urgent " + i)));
        restartAfterACrash();
        activate(SERVER, noting());

        assertThat(failures()).isEmpty();
        assertThat(recordedFirst).containsExactly("urgent 0", "usual");
    }

    @Test
    void noneAfterACleanEnd() {
        send(begin(), "a");
        restart(BY_HAND.withHousekeeping(true));
        restart(BY_HAND.withHousekeeping(true));
        Probe probe = noting();
        activate(SERVER, probe);

        assertThat(failures()).isEmpty();
        assertThat(probe.calls).containsExactly("a");
        assertThat(recordedFirst).isEmpty();
    }

    @Test
    void theyAreDeliveredOneAtATime() {
        IntStream.range(0, 3).forEach(i -> send(begin(), "old " + i));
        restartAfterACrash();
        Gate gate = newGate();
        var probe = new Probe(message -> gate.pass());
        var readers = activate(new ReaderSettings(SERVER, 3, 100, 1, 0), probe);

        eventually(() -> assertThat(List.of(readers.running(), gate.waiting())).containsExactly(3, 1));
        assertThat(database.rowCounts("parley").get("failure")).isLessThanOrEqualTo(1);
        gate.open();

        assertThat(failures()).isEmpty();
        assertThat(probe.attempts).containsExactly(1, 1, 1);
    }

    @Test
    void anOrdinaryFailureCountsOnceAndARetryLaterNotAtAll() {
        poison("RETRY_DELAY = 3600, MAX_RETRY_DELAY = 3600");
        send(begin(), "bad");
        send(begin(), "later");
        restartAfterACrash();
        activate(ReaderSettings.of(SERVER), new Probe(message -> {
            Probe.failIfBad(message);
            throw new RetryLater(ofHours(1));
        }));

        assertThat(failures())
                .extracting(FailedMessage::state, FailedMessage::attempts, FailedMessage::reason)
                .containsExactly(tuple(State.RETRYING, 1, "java.lang.IllegalStateException: cannot handle bad"));
        assertThat(queue(SERVER).peek(ALL))
                .extracting(Conformance::label, ReceivedMessage::attempt)
                .containsExactly(tuple("bad", 2), tuple("later", 1));
    }

    private Probe noting() {
        return new Probe(message -> {
            String id = message.messageId().toString();
            if (logged.of("Crash Suspect").stream().anyMatch(line -> line.endsWith(id))) {
                recordedFirst.add(label(message));
            }
        });
    }

    private void restartAfterACrash() {
        engine.monitor().report();
        // A closed store can no longer withdraw its server's report.
        engine.store().close();
        restart(BY_HAND.withHousekeeping(true));
    }
}
