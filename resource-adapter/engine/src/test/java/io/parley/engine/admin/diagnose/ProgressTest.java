package io.parley.engine.admin.diagnose;

import static io.parley.Diagnosis.Code.BACKGROUND_FAILING;
import static io.parley.Diagnosis.Code.HANDLER_HUNG;
import static io.parley.Diagnosis.Code.NO_READER;
import static io.parley.Diagnosis.Code.OUTBOX_STALLED;
import static io.parley.Diagnosis.Code.QUEUE_OFF;
import static io.parley.Diagnosis.Code.QUEUE_STALLED;
import static io.parley.Diagnosis.Severity.STUCK;
import static io.parley.Diagnosis.Severity.WARNING;
import static io.parley.engine.admin.diagnose.Findings.among;
import static io.parley.engine.admin.diagnose.Findings.only;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Diagnosis;
import io.parley.Dialog;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.Gate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Ready work that does not move is a finding, and work that moves or need not is none. */
class ProgressTest extends Conformance {
    private static final String SECRET = "4111111111111111";

    /** Lets time pass between two of the server's looks, without waiting for its readers. */
    private void pass(Duration time) {
        engine.runHousekeeping();
        engine.clock().advance(time);
        engine.runHousekeeping();
    }

    /** What this server finds and, where the database can be shared, the same as a command finds from outside. */
    private List<Diagnosis> diagnose() {
        List<Diagnosis> inside = admin().diagnose();
        if (kind.isShared()) {
            assertThat(fromOutside())
                    .extracting(Diagnosis::code)
                    .containsAll(inside.stream().map(Diagnosis::code).toList());
        }
        return inside;
    }

    private List<Diagnosis> fromOutside() {
        engine.monitor().report();
        try (Engine command = Engine.start(BY_HAND, platform.host())) {
            command.clock()
                    .advance(Duration.ofMillis(
                            engine.clock().millis() - command.clock().millis()));
            return command.diagnoser().broker();
        }
    }

    @Test
    void aHandlerThatHangsPastItsTimeOutStallsItsQueue() {
        Gate gate = newGate();
        activate(new ReaderSettings(SERVER, 1, 100, 1, 1), new Probe(message -> {
            if (label(message).equals("hangs")) {
                gate.pass();
            }
        }));
        send(begin(), "hangs");
        eventually(() -> only(admin().diagnose(), STUCK, HANDLER_HUNG, "ServerQueue", "time-out"));
        Dialog behind = send(begin(), "waits");

        pass(ofMinutes(3));

        List<Diagnosis> found = diagnose();
        among(found, STUCK, HANDLER_HUNG, "3 minutes");
        among(found, STUCK, QUEUE_STALLED, "ServerQueue", "3 minutes", "1 handler past the time-out");
        among(admin().diagnose(behind.handle()), STUCK, QUEUE_STALLED);
        among(admin().diagnose("Client", "Server"), STUCK, QUEUE_STALLED);
        assertThat(admin().diagnose(begin().handle())).noneMatch(one -> one.code() == QUEUE_STALLED);

        gate.open();
        awaitIdle();
        advance(ofMinutes(10));
        assertThat(diagnose()).isEmpty();
    }

    @Test
    void aHungHandlerIsFoundWhileTheRestOfItsQueueMoves() {
        Gate gate = newGate();
        var probe = new Probe(message -> {
            if (label(message).equals("hangs")) {
                gate.pass();
            }
        });
        activate(new ReaderSettings(SERVER, 2, 100, 1, 1), probe);
        send(begin(), "hangs");
        eventually(() -> among(admin().diagnose(), STUCK, HANDLER_HUNG));

        send(begin(), "flows");

        eventually(() -> assertThat(probe.calls).contains("flows"));
        among(diagnose(), STUCK, HANDLER_HUNG);
    }

    @Test
    void readersThatCannotStartAreTheCauseAndTheirWordsStayOut() {
        var broken = new AtomicBoolean(true);
        Program sound = Program.of(new Probe());
        engine.activate(ReaderSettings.of(SERVER), new Program() {
            @Override
            public Class<?> type() {
                return Probe.class;
            }

            @Override
            public Instance open() throws Exception {
                if (broken.get()) {
                    throw new IllegalStateException(SECRET);
                }
                return sound.open();
            }
        });
        send(begin(), "a");
        settle();

        advance(ofSeconds(30));
        assertThat(diagnose()).isEmpty();
        advance(ofSeconds(31));
        Diagnosis stalled = only(diagnose(), STUCK, QUEUE_STALLED, "readers fail", "IllegalStateException");
        assertThat(stalled.toString()).doesNotContain(SECRET);

        broken.set(false);
        settle();
        assertThat(diagnose()).isEmpty();
    }

    @Test
    void aBacklogThatMovesIsNoFindingHoweverOld() {
        Gate gate = newGate();
        var probe = new Probe(message -> gate.pass());
        activate(SERVER, probe);
        send(begin(), "1", "2", "3", "4", "5");

        for (int calls = 1; calls < 5; calls++) {
            int expected = calls;
            eventually(() -> assertThat(probe.calls).hasSize(expected));
            pass(ofSeconds(40));
            assertThat(diagnose()).noneMatch(one -> one.severity() == STUCK);
            gate.letOnePass();
        }
    }

    @Test
    void timeDuringWhichAQueueWasPausedOrHadNoProgramDoesNotCount() {
        Gate gate = newGate();
        send(begin(), "old");
        pass(ofMinutes(10));
        only(diagnose(), STUCK, NO_READER);
        admin().pause(SERVER);
        activate(SERVER, new Probe(message -> gate.pass()));
        pass(ofMinutes(10));
        only(diagnose(), STUCK, QUEUE_OFF);

        admin().resume(SERVER);
        eventually(() -> assertThat(gate.waiting()).isOne());
        pass(ofSeconds(30));

        assertThat(diagnose()).noneMatch(one -> one.severity() == STUCK);
    }

    @Test
    void timeDuringWhichAMessageWasDelayedDoesNotCount() {
        Gate gate = newGate();
        activate(SERVER, new Probe(message -> gate.pass()));
        begin().send(note("later").withDelay(ofMinutes(15)));
        pass(ofMinutes(10));
        assertThat(diagnose()).isEmpty();

        pass(ofMinutes(10));
        eventually(() -> assertThat(gate.waiting()).isOne());

        assertThat(diagnose()).noneMatch(one -> one.code() == QUEUE_STALLED);
    }

    @Test
    void aQueueThatAnotherServerIsMovingIsNotStalled() {
        assumeTrue(kind.isShared());
        ddl("ALTER QUEUE ServerQueue WITH ACTIVATION (STATUS = ON, MAX_QUEUE_READERS = 1)");
        Gate gate = newGate();
        var probe = new Probe(message -> gate.pass());
        activate(SERVER, probe);
        send(begin(), "1", "2", "3");
        eventually(() -> assertThat(probe.calls).hasSize(1));

        try (Engine idle = Engine.start(BY_HAND, platform.host())) {
            idle.activate(ReaderSettings.of(SERVER), new Program() {
                @Override
                public Class<?> type() {
                    return Probe.class;
                }

                @Override
                public Instance open() {
                    throw new IllegalStateException("This server takes nothing");
                }
            });
            idle.runHousekeeping();
            idle.clock().advance(ofMinutes(2));
            pass(ofMinutes(2));
            engine.monitor().report();
            among(idle.diagnoser().broker(), STUCK, QUEUE_STALLED);

            gate.letOnePass();
            eventually(() -> assertThat(probe.calls).hasSize(2));
            engine.monitor().report();
            assertThat(idle.diagnoser().broker()).noneMatch(one -> one.code() == QUEUE_STALLED);
        }
    }

    @Test
    void anOutboxWithoutAServer() {
        insertIntoOutbox();

        only(admin().diagnose(), STUCK, OUTBOX_STALLED, "1 row", "no server is running");
    }

    @Test
    void anOutboxWhoseFirstRowWaitsForALongTransaction() {
        activate(SERVER, new Probe());
        one.run(() ->
                broker().channel("Client", "Server", "Talk").send(note("held").withKey("key")));
        insertIntoOutbox();

        pass(ofMinutes(2));

        among(diagnose(), STUCK, OUTBOX_STALLED, "1 row", "2 minutes", "long transaction");
        one.commit();
        settle();
        assertThat(diagnose()).isEmpty();
    }

    @Test
    void backgroundWorkThatFailsFillsTheOutbox() {
        database.execute(
                "CREATE TABLE pin (id BIGINT, CONSTRAINT pinned FOREIGN KEY (id) REFERENCES parley.outbox (id))");
        try {
            insertIntoOutbox();
            database.execute("INSERT INTO pin SELECT id FROM parley.outbox");
            restart(EngineSettings.DEFAULT.withPollInterval(Duration.ofMillis(50)));
            activate(SERVER, new Probe());

            eventually(() -> among(admin().diagnose(), WARNING, BACKGROUND_FAILING, "moving the outbox's rows"));
            eventually(() -> {
                engine.clock().advance(ofMinutes(2));
                among(admin().diagnose(), STUCK, OUTBOX_STALLED, "background work");
            });
            // The work is tried again all the time, and the clock has jumped. So a look may also catch one try's
            // transaction, which then seems minutes old.
            for (List<Diagnosis> found : List.of(admin().diagnose(), kind.isShared() ? fromOutside() : diagnose())) {
                among(found, STUCK, OUTBOX_STALLED, "background work");
                Diagnosis failing = among(found, STUCK, BACKGROUND_FAILING, "outbox", "Exception");
                assertThat(failing.toString()).doesNotContain("pinned", "PINNED");
            }

            database.execute("DELETE FROM pin");
            eventually(() -> assertThat(admin().diagnose()).isEmpty());
        } finally {
            engine.close();
            database.execute("DROP TABLE pin");
        }
    }

    private void insertIntoOutbox() {
        database.execute("INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type,"
                + " message_key, body_text) VALUES ('Client', 'Server', 'Talk', 'Note', 'key', '" + SECRET + "')");
    }
}
