package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Gate;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.TestPlatform;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** When readers start and stop, and how many there are. */
class ActivationTest extends Conformance {
    private static final ReaderSettings FOUR_READERS = new ReaderSettings(SERVER, 4, 100, 1, 0);

    @Test
    @Proves({"ACT-2", "ACT-3"})
    void aReaderStartsOnTheBacklogAndOnEachCommit() {
        var probe = new Probe();
        Dialog client = send(begin(), "backlog");
        activate(SERVER, probe);
        one.run(() -> send(client, "new"));
        awaitIdle();
        assertThat(probe.calls).containsExactly("backlog");

        one.commit();
        awaitIdle();
        assertThat(probe.calls).containsExactly("backlog", "new");
    }

    @Test
    @Proves("ACT-2")
    void aReaderStartsWhenAReceiveRollsBackOrTheQueueIsTurnedOn() {
        var probe = new Probe();
        send(begin(), "a");
        take(one, SERVER);
        activate(SERVER, probe);
        awaitIdle();
        one.rollback();
        eventually(() -> assertThat(probe.calls).containsExactly("a"));

        activation("STATUS = OFF");
        send(begin(), "b");
        admin().pause(SERVER);
        activation("STATUS = ON");
        settle();
        assertThat(probe.calls).containsExactly("a");
        admin().resume(SERVER);
        eventually(() -> assertThat(probe.calls).containsExactly("a", "b"));
    }

    @Test
    @Proves({"ACT-3", "ACT-4"})
    void readersGrowWithTheReadyGroupsUpToTheirOwnMaximum() {
        Gate gate = newGate();
        var probe = new Probe(message -> gate.pass());
        activate(FOUR_READERS, probe);
        send(begin(), "a1", "a2", "a3");
        awaitReaders(gate, 1);

        sendToNewGroups(6);
        awaitReaders(gate, 4);
        assertThat(probe.calls).doesNotContain("a2");

        gate.open();
        awaitIdle();
        assertThat(probe.calls).hasSize(9);
    }

    @Test
    void anIdleReaderHoldsNeitherThreadNorConnection() {
        settle();
        long connections = platform.connectionsInUse();
        List<String> threads = platform.workers().running();
        var probe = new Probe();

        activate(FOUR_READERS, probe);
        sendToNewGroups(8);
        awaitIdle();

        assertThat(probe.calls).hasSize(8);
        assertThat(admin().queueStatus(SERVER).readers()).isZero();
        eventually(() -> assertThat(platform.workers().running()).isSubsetOf(threads));
        assertThat(platform.connectionsInUse()).isEqualTo(connections);
    }

    @Test
    @Proves({"ACT-4", "ACT-9"})
    void raisingTheMaximumActsAtOnceAndLoweringItLeavesRunningHandlersAlone() {
        Gate gate = newGate();
        var probe = new Probe(message -> gate.pass());
        activation("MAX_QUEUE_READERS = 0");
        activate(FOUR_READERS, probe);
        sendToNewGroups(6);
        settle();
        assertThat(probe.calls).isEmpty();

        activation("MAX_QUEUE_READERS = 1");
        awaitReaders(gate, 1);
        activation("MAX_QUEUE_READERS = 3");
        awaitReaders(gate, 3);

        activation("MAX_QUEUE_READERS = 1");
        gate.letOnePass();
        gate.letOnePass();
        awaitReaders(gate, 1);
        assertThat(probe.calls).hasSize(3);

        gate.open();
        awaitIdle();
        assertThat(probe.calls).hasSize(6).doesNotHaveDuplicates();
    }

    @Test
    @Proves("ACT-9")
    void turningActivationOffLetsTheRunningHandlerCommitAndStartsNoOther() {
        Gate gate = newGate();
        var probe = new Probe(message -> gate.pass());
        activate(FOUR_READERS, probe);
        send(begin(), "a", "b");
        awaitReaders(gate, 1);

        activation("STATUS = OFF");
        gate.open();
        activation("PROCEDURE_NAME = label");
        settle();
        assertThat(probe.calls).containsExactly("a");
        assertThat(labels(queue(SERVER).peek(ALL))).containsExactly("b");

        activation("DROP");
        awaitIdle();
        assertThat(probe.calls).containsExactly("a", "b");
    }

    @Test
    @Proves("ACT-4")
    void theMaximumHoldsAcrossTheServersOfOnePostgres() {
        if (kind == DatabaseKind.DERBY) {
            assertRefused(0, () -> Engine.start(BY_HAND, platform.host()), "already running");
            return;
        }
        Gate gate = newGate();
        var probe = new Probe(message -> gate.pass());
        activation("MAX_QUEUE_READERS = 2");
        activate(FOUR_READERS, probe);
        sendToNewGroups(5);
        awaitReaders(gate, 2);

        try (var host = new TestPlatform(database);
                Engine second = Engine.start(BY_HAND, host.host())) {
            try {
                second.activate(FOUR_READERS, Program.of(probe));
                eventually(() -> assertThat(host.workers().isIdle()).isTrue());
                assertThat(gate.waiting()).isEqualTo(2);

                engine.createConnection()
                        .admin()
                        .execute("ALTER QUEUE ServerQueue WITH ACTIVATION (MAX_QUEUE_READERS = 3)");
                eventually(() -> assertThat(gate.waiting()).isEqualTo(3));
            } finally {
                gate.open();
            }
            eventually(() -> assertThat(probe.calls).hasSize(5).doesNotHaveDuplicates());
        }
    }

    @Test
    void closingWaitsForTheRunningHandlerAndLeavesTheRestUntouched() {
        Gate gate = newGate();
        Readers readers = activate(SERVER, new Probe(message -> gate.pass()));
        send(begin(), "a", "b");
        awaitReaders(gate, 1);

        Pending<Void> closing = one.blocked(readers::close);
        gate.open();
        closing.result();
        readers.close();

        assertThat(take(SERVER))
                .extracting(Conformance::label, ReceivedMessage::attempt)
                .containsExactly(tuple("b", 1));
    }

    @Test
    void aProgramThatCannotBeOpenedYetCostsNoAttempt() {
        var probe = new Probe();
        var available = new AtomicBoolean();
        engine.activate(FOUR_READERS, new Program() {
            @Override
            public Class<?> type() {
                return Probe.class;
            }

            @Override
            public Instance open() throws Exception {
                if (!available.get()) {
                    throw new IllegalStateException("not deployed yet");
                }
                return Program.of(probe).open();
            }
        });
        send(begin(), "a");
        settle();

        available.set(true);
        advance(ofHours(1));

        assertThat(probe.attempts).containsExactly(1);
    }

    @Test
    void anUnknownQueueOrMessageTypeIsRefusedByName() {
        assertRefused(0, () -> activate("ServerQeue", new Probe()), "ServerQeue");
        assertRefused(
                0,
                () -> activate(SERVER, new Object() {
                    @OnMessage("Requets")
                    public void handle(String body) {}
                }),
                "Requets");
    }

    private void activation(String options) {
        ddl("ALTER QUEUE ServerQueue WITH ACTIVATION (" + options + ")");
    }

    private void sendToNewGroups(int count) {
        platform.commit(() -> IntStream.range(0, count).forEach(i -> send(begin(), "group " + i)));
    }

    // Once every thread that is left stands at the gate, no further one can be on its way there.
    private void awaitReaders(Gate gate, int count) {
        eventually(() -> assertThat(List.of(gate.waiting(), platform.workers().busy(), gate.waiting()))
                .containsOnly(count));
    }
}
