package io.parley.engine.admin.diagnose;

import static io.parley.Diagnosis.Code.ACTIVATION_OFF;
import static io.parley.Diagnosis.Code.BROKER_DISABLED;
import static io.parley.Diagnosis.Code.CONTRACT_NOT_ACCEPTED;
import static io.parley.Diagnosis.Code.DEAD_LETTERS;
import static io.parley.Diagnosis.Code.DIALOG_PARKED;
import static io.parley.Diagnosis.Code.GROUP_HELD;
import static io.parley.Diagnosis.Code.HALF_CLOSED_DIALOGS;
import static io.parley.Diagnosis.Code.MESSAGE_DELAYED;
import static io.parley.Diagnosis.Code.MESSAGE_FAILING;
import static io.parley.Diagnosis.Code.NO_READER;
import static io.parley.Diagnosis.Code.OLD_SNAPSHOT;
import static io.parley.Diagnosis.Code.POOL_TOO_SMALL;
import static io.parley.Diagnosis.Code.QUEUE_OFF;
import static io.parley.Diagnosis.Code.UNKNOWN_SERVICE;
import static io.parley.Diagnosis.Severity.STUCK;
import static io.parley.Diagnosis.Severity.WARNING;
import static io.parley.engine.admin.diagnose.Findings.among;
import static io.parley.engine.admin.diagnose.Findings.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Diagnosis;
import io.parley.Dialog;
import io.parley.engine.Engine;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Gate;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Plants each fault, reads the finding, and where that gives a statement runs it and sees the fault gone. */
class DiagnoseTest extends Conformance {
    private List<Diagnosis> diagnose() {
        awaitIdle();
        return admin().diagnose();
    }

    private void mend(Diagnosis finding) {
        ddl(finding.remedy());
        settle();
        assertThat(diagnose()).isEmpty();
    }

    @Test
    void aHealthyBrokerHasNoFindings() {
        activate(SERVER, new Probe());
        Dialog dialog = send(begin(), "one");
        begin();

        assertThat(diagnose()).isEmpty();
        assertThat(admin().diagnose("Client", "Server")).isEmpty();
        assertThat(admin().diagnose("Client", "Server", "Talk")).isEmpty();
        assertThat(admin().diagnose(dialog.handle())).isEmpty();
    }

    @Test
    void brokerDisabled() {
        var probe = new Probe();
        activate(SERVER, probe);
        ddl("ALTER DATABASE CURRENT SET DISABLE_BROKER");
        send(begin(), "one");

        mend(only(diagnose(), STUCK, BROKER_DISABLED));
        assertThat(probe.calls).containsExactly("one");
    }

    @Test
    void aPausedQueueIsStuckOnceSomethingWaits() {
        activate(SERVER, new Probe());
        admin().pause(SERVER);
        only(diagnose(), WARNING, QUEUE_OFF, "paused by an operator");
        only(admin().diagnose("Client", "Server"), STUCK, QUEUE_OFF);

        send(begin(), "one", "two");
        mend(only(diagnose(), STUCK, QUEUE_OFF, "ServerQueue", "2 messages wait"));
    }

    @Test
    void aQueueThatIsOffNamesTheMessageThatDidIt() {
        poison("MAX_ATTEMPTS = 1");
        activate(SERVER, Probe.failingOnBad());
        send(begin(), "bad");
        UUID id = failures().get(0).id();

        only(diagnose(), STUCK, QUEUE_OFF, "turned off by message " + id, "cannot handle bad", "parley discard " + id);
        admin().discard(id);
        assertThat(diagnose()).isEmpty();
    }

    @Test
    void aBacklogWithoutAProgram() {
        Dialog dialog = send(begin(), "one", "two");
        advance(Duration.ofMinutes(3));

        only(
                diagnose(),
                STUCK,
                NO_READER,
                "Queue ServerQueue holds 2 messages, the oldest for 3 minutes",
                "a service program for");
        only(admin().diagnose(dialog.conversationId()), STUCK, NO_READER);
        only(admin().diagnose(begin().handle()), WARNING, NO_READER);
        activate(SERVER, new Probe());
        assertThat(diagnose()).isEmpty();
    }

    @Test
    void aQueueThatAnApplicationReceivesFromNeedsNoProgram() {
        send(open().client(), "one");
        assertThat(diagnose()).isEmpty();

        advance(Duration.ofMinutes(2));
        only(diagnose(), STUCK, NO_READER);
    }

    @Test
    void activationOffOrWithoutReaders() {
        activate(SERVER, new Probe());
        ddl("ALTER QUEUE ServerQueue WITH ACTIVATION (STATUS = OFF, MAX_QUEUE_READERS = 1)");
        only(diagnose(), WARNING, ACTIVATION_OFF);
        send(begin(), "one");
        mend(only(diagnose(), STUCK, ACTIVATION_OFF, "its activation is off"));

        ddl("ALTER QUEUE ServerQueue WITH ACTIVATION (MAX_QUEUE_READERS = 0)");
        send(begin(), "two");
        mend(only(diagnose(), STUCK, ACTIVATION_OFF, "MAX_QUEUE_READERS is 0"));
    }

    @Test
    void aParkedDialogIsFoundAndLeavesOtherQuestionsAlone() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        activate(SERVER, Probe.failingOnBad());
        Dialog parked = send(begin(), "bad", "behind");
        Dialog fine = send(begin(), "good");
        UUID id = failures().get(0).id();

        for (UUID name :
                List.of(parked.handle(), parked.conversationId(), target(parked).handle())) {
            only(admin().diagnose(name), STUCK, DIALOG_PARKED, parked.conversationId(), "parley retry " + id);
        }
        only(diagnose(), STUCK, DIALOG_PARKED);
        only(admin().diagnose("Client", "Server"), STUCK, DIALOG_PARKED);
        assertThat(admin().diagnose(fine.handle())).isEmpty();
        assertThat(admin().diagnose("Client", "Server", "DEFAULT")).isEmpty();

        IntStream.range(0, 7).forEach(any -> send(begin(), "bad"));
        assertThat(diagnose()).hasSize(6);
        among(diagnose(), STUCK, DIALOG_PARKED, "3 more parked dialogs");
    }

    @Test
    void aFailingMessageAndThenItsDeadLetter() {
        poison("MAX_ATTEMPTS = 2, RETRY_DELAY = 600, MAX_RETRY_DELAY = 600, ACTION = DEAD_LETTER");
        activate(SERVER, Probe.failingOnBad());
        Dialog dialog = send(begin(), "bad");
        only(diagnose(), WARNING, MESSAGE_FAILING, "has failed 1 time:");

        advance(Duration.ofMinutes(11));
        only(diagnose(), WARNING, DEAD_LETTERS, "Queue ServerQueue has 1 dead letter.");
        target(dialog).endWithCleanup();
        dialog.endWithCleanup();
        only(admin().diagnose(dialog.handle()), WARNING, DEAD_LETTERS, "cannot handle bad");
    }

    @Test
    void aDelayedMessageIsNoBacklog() {
        Dialog dialog = begin();
        dialog.send(note("later").withDelay(Duration.ofHours(5)));

        assertThat(diagnose()).isEmpty();
        among(admin().diagnose(dialog.handle()), WARNING, MESSAGE_DELAYED, "hours");
    }

    @Test
    void aGroupHeldByALongTransactionIsFoundWithoutWaitingForIt() {
        Gate gate = newGate();
        activate(SERVER, new Probe(message -> gate.pass()));
        Dialog dialog = send(begin(), "slow", "behind");
        eventually(() -> assertThat(gate.waiting()).isOne());
        UUID group = target(dialog).group().id();

        engine.clock().advance(Duration.ofSeconds(11));
        among(admin().diagnose(), WARNING, GROUP_HELD, group);
        engine.clock().advance(Duration.ofMinutes(2));
        only(admin().diagnose(), STUCK, GROUP_HELD, group, "queue ServerQueue", "2 minutes", "thread");
        only(admin().diagnose(dialog.handle()), STUCK, GROUP_HELD, group);
        gate.open();
        assertThat(diagnose()).isEmpty();
    }

    @Test
    void aServiceThatAcceptsNoContract() {
        activate(SERVER, new Probe());
        ddl("ALTER SERVICE Server (DROP CONTRACT Talk, DROP CONTRACT [DEFAULT])");
        only(
                diagnose(),
                WARNING,
                CONTRACT_NOT_ACCEPTED,
                "No service accepts contract 'Talk'",
                "ALTER SERVICE [Server] (ADD CONTRACT [Talk]);");
        only(admin().diagnose("Client", "Server"), STUCK, CONTRACT_NOT_ACCEPTED, "'Server' accepts no contract");

        begin();
        mend(among(diagnose(), STUCK, CONTRACT_NOT_ACCEPTED, "Service 'Server'", "refused"));
        only(
                admin().diagnose("Client", "Server", "DEFAULT"),
                STUCK,
                CONTRACT_NOT_ACCEPTED,
                "does not accept contract 'DEFAULT'");
        only(admin().diagnose("Client", "Server", "talk"), STUCK, CONTRACT_NOT_ACCEPTED, "Did you mean 'Talk'?");
    }

    @Test
    void anUnknownTargetComesWithNearMisses() {
        activate(SERVER, new Probe());
        Dialog dialog =
                send(broker().newDialog("Client", "server").contract("Talk").begin(), "one", "two");

        only(diagnose(), STUCK, UNKNOWN_SERVICE, "no service 'server'", "2 messages wait", "Did you mean 'Server'?");
        only(admin().diagnose(dialog.handle()), STUCK, UNKNOWN_SERVICE, "Did you mean 'Server'?");
        only(admin().diagnose("Client", "Sevrer"), STUCK, UNKNOWN_SERVICE, "Did you mean 'Server'?");
        only(admin().diagnose("Clint", "Server"), STUCK, UNKNOWN_SERVICE, "Did you mean 'Client'?");
        assertThat(admin().diagnose("Client", "Server")).isEmpty();
    }

    @Test
    void halfClosedDialogsPilingUp() {
        activate(SERVER, new Probe(message -> message.dialog().end()));
        List<Dialog> dialogs = platform.inTransaction(
                () -> Stream.generate(() -> send(begin(), "one")).limit(100).toList());
        awaitIdle();
        assertThat(drain(CLIENT)).hasSize(100);

        only(diagnose(), WARNING, HALF_CLOSED_DIALOGS, "Service 'Client' has 100 dialogs");
        mend(only(admin().diagnose(dialogs.get(0).handle()), WARNING, HALF_CLOSED_DIALOGS, "DISCONNECTED_INBOUND"));
    }

    @Test
    void anOldSnapshotThatBlocksVacuum() throws Exception {
        assumeTrue(kind == DatabaseKind.POSTGRESQL);
        try (Connection report = database.connect();
                var statement = report.createStatement()) {
            statement.execute(
                    "BEGIN ISOLATION LEVEL REPEATABLE READ; SET application_name = 'nightly'; SELECT * FROM ledger");
            assertThat(diagnose()).isEmpty();
            advance(Duration.ofMinutes(6));

            Diagnosis found = only(diagnose(), WARNING, OLD_SNAPSHOT, "application nightly", "6 minutes");
            database.execute(found.remedy().substring(found.remedy().indexOf("SELECT")));
            eventually(() -> assertThat(diagnose()).isEmpty());
        }
    }

    @Test
    void moreReadersThanThePoolCanServe() {
        engine.monitor().setPoolSize(() -> 10);
        activate(ReaderSettings.of(SERVER), new Probe());
        assertThat(diagnose()).isEmpty();

        activate(ReaderSettings.of(CLIENT), new Probe());
        only(diagnose(), WARNING, POOL_TOO_SMALL, "allows 16 readers", "10 connections", "max-pool-size to 18");
        ddl(
                "ALTER QUEUE ServerQueue WITH ACTIVATION (MAX_QUEUE_READERS = 4); ALTER QUEUE ClientQueue WITH ACTIVATION (MAX_QUEUE_READERS = 4)");
        assertThat(diagnose()).isEmpty();
    }

    @Test
    void anotherServersProgramsAndTransactionsCount() {
        assumeTrue(kind == DatabaseKind.POSTGRESQL);
        Gate gate = newGate();
        activate(SERVER, new Probe(message -> gate.pass()));
        Dialog dialog = send(begin(), "slow", "behind");
        eventually(() -> assertThat(gate.waiting()).isOne());
        engine.clock().advance(Duration.ofMinutes(2));

        try (Engine tool = Engine.start(BY_HAND, platform.host())) {
            tool.clock().advance(Duration.ofMinutes(2));
            among(tool.diagnoser().broker(), STUCK, NO_READER, "no server is running");
            among(tool.diagnoser().broker(), STUCK, GROUP_HELD, "pg_terminate_backend");

            engine.monitor().report();
            only(
                    tool.diagnoser().broker(),
                    STUCK,
                    GROUP_HELD,
                    target(dialog).group().id());

            tool.clock().advance(Duration.ofSeconds(20));
            among(tool.diagnoser().broker(), STUCK, NO_READER);
        }
    }

    @Test
    void anUnknownDialogIsRefused() {
        UUID id = UUID.randomUUID();
        assertRefused(8426, () -> admin().diagnose(id), id.toString());
    }
}
