package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.adoption.trial.Trial;
import io.parley.demo.server.HostProcess;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.standalone.StandaloneBroker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every host must do, in the real server and on PostgreSQL. The test is one more broker on that database, and tells
 * the {@link Trial} in the host what to do by messages.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The manual's commands are for a Unix shell")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(900)
abstract class HostConformance {
    /** Tests that leave the host without its broker come after all others. */
    static final int LAST = Integer.MAX_VALUE - 100;

    static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("parley.test.patience", 120));

    TestDatabase database;
    StandaloneBroker tester;
    BrokerConnection connection;

    /** Starts the host with the trial in it. */
    abstract void start(Path folder) throws Exception;

    /** Starts it again after a kill. */
    abstract void restart() throws Exception;

    abstract HostProcess running();

    /** Stops the broker while the JVM and its pool stay, and has {@link Trial#borrowAll} run there. */
    abstract void stopBroker() throws Exception;

    abstract void stopHost() throws Exception;

    @BeforeAll
    void startAll(@TempDir Path folder) throws Exception {
        database = DatabaseKind.POSTGRESQL.newDatabase();
        database.execute("CREATE TABLE trial (id SERIAL, note TEXT, seen INTEGER); CREATE TABLE hang (since DATE)");
        start(folder);
        startTester();
    }

    private void startTester() {
        tester = StandaloneBroker.builder(database.url()).migrate(false).start();
        connection = tester.createConnection();
    }

    @AfterAll
    void stopAll() throws Exception {
        try (TestDatabase closing = database;
                StandaloneBroker leaving = tester) {
            stopHost();
        }
    }

    @Test
    void aHandlerAndTheBrokerShareOneSession() {
        ask("note shared");

        assertDoneOnce("shared");
    }

    @Test
    void itListensForOtherServersCommits() {
        await().atMost(PATIENCE).untilAsserted(() -> assertThat(threads()).contains("ListenConnection.receive"));
    }

    @Test
    void theApplicationsOwnTransactionAndTheBrokerShareOneSession() {
        ask("begin begun");

        assertDoneOnce("begun");
    }

    @Test
    void theApplicationsRollbackUndoesTheRowAndTheMessage() {
        ask("begin-and-fail undone", "note afterwards");

        assertDoneOnce("afterwards");
        assertNotDone("undone");
    }

    @Test
    void aFailedHandlerIsUndoneAndItsOwnExceptionIsRecorded() {
        assertThat(deadLetter("Trial", "fail unlucky").reason())
                .isEqualTo(Trial.Refusal.class.getName() + ": The trial refuses unlucky");
        assertThat(deadLetter("Trial", "fail-checked checked").reason())
                .isEqualTo("java.io.IOException: The trial refuses checked");

        assertThat(running().count("TRIAL obeys fail unlucky")).isEqualTo(2);
        assertThat(running().count("TRIAL obeys fail-checked checked")).isEqualTo(2);
    }

    @Test
    void aSwallowedErrorIsNotTakenForACommit() {
        assertThat(deadLetter("Trial", "swallow silent").reason()).contains("swallowed");
    }

    @Test
    void aLostConnectionCommitsNoPartAndIsForgivenThreeTimes() {
        deadLetter("Trial", "disconnect cut");

        assertThat(running().count("TRIAL obeys disconnect cut")).isEqualTo(3 + 2);
    }

    @Test
    void aHandlerThatOutlastsItsTimeIsUndone() {
        assertThat(deadLetter("HurriedTrial", "dawdle late").reason()).contains("timed out");
    }

    @Test
    void aRateHoldsBackCallsUntilItIsLifted() {
        connection.admin().execute("ALTER QUEUE Commands WITH ACTIVATION (MAX_RATE = 2 PER HOUR)");
        try {
            ask("note rate 1", "note rate 2", "note rate 3");
            assertDoneOnce("rate 2");
            await().during(Duration.ofSeconds(1)).atMost(PATIENCE).untilAsserted(() -> assertNotDone("rate 3"));
        } finally {
            connection.admin().execute("ALTER QUEUE Commands WITH ACTIVATION (MAX_RATE = NONE)");
        }
        assertDoneOnce("rate 3");
    }

    /** The tester is away meanwhile, so the background work is the host's too. */
    @Test
    void itSchedulesExpiresRequestsCatchesUpAndErases() {
        String inReplies = "SELECT convert_from(message_body, 'UTF8') FROM parley.queue_messages"
                + " WHERE queue_name = 'Replies' AND message_body IS NOT NULL ORDER BY queuing_order";
        Dialog dialog = connection.newDialog("Tester", "Trial").begin();
        for (String command : List.of("prepare features", "conclude features")) {
            dialog.send(Message.of(MessageTypes.DEFAULT, Body.text(command)).withDelay(Duration.ofSeconds(1)));
        }
        tester.close();
        try {
            database.execute("UPDATE parley.schedule_times SET next_due = 0");

            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(database.column(inReplies))
                            .as(() -> database.column("SELECT reason FROM parley.dead_letters")
                                    .toString())
                            .containsOnlyOnce(
                                    "scheduled", "named", "in time true", "replied asked", "found 1, erased 1")
                            .containsOnlyOnce("history", "live")
                            .containsSubsequence("history", "live")
                            .doesNotContain("replaced", "cancelled", "stale", "private"));
            assertThat(database.column("SELECT reason FROM parley.dead_letters WHERE message_body = 'stale'"))
                    .containsExactly("It was not received within its time to live.");
        } finally {
            startTester();
        }
    }

    @Test
    @Order(LAST - 1)
    void aKillInAHandlerLosesAndRepeatsNothing() throws Exception {
        database.execute("INSERT INTO hang VALUES (CURRENT_DATE)");
        ask("note kill 1", "hang kill 2", "note kill 3");
        running().await("TRIAL hanging");

        running().kill();
        database.execute("DELETE FROM hang");
        restart();

        assertDoneOnce("kill 3");
        assertThat(database.column("SELECT note FROM trial WHERE note LIKE 'kill%' ORDER BY id"))
                .isEqualTo(replies().filter(text -> text.startsWith("kill")).toList())
                .containsExactly("kill 1", "kill 2", "kill 3");
    }

    @Test
    @Order(LAST - 1)
    void aLeasedCallHoldsNoTransactionAndTheNextKnowsOfItAfterAKill() throws Exception {
        connection.newDialog("Tester", "Trial").contract("Errands").begin().send("Errand", Body.text("errand"));
        running().await("TRIAL on an errand");
        String calls = "SELECT note FROM trial WHERE note LIKE 'called %'";
        assertThat(database.column(calls))
                .as("committed, so the call is in no transaction")
                .hasSize(1);
        String lease = "SELECT held_until FROM parley.message WHERE has_failure AND type_name = 'Errand'";
        List<String> granted = database.column(lease);
        await().atMost(PATIENCE)
                .untilAsserted(
                        () -> assertThat(database.column(lease)).hasSize(1).isNotEqualTo(granted));
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(database.column("SELECT pid FROM pg_stat_activity"
                                + " WHERE datname = current_database() AND state = 'idle in transaction'"))
                        .isEmpty());

        running().kill();
        restart();

        assertDoneOnce("errand, which may have run");
        assertThat(database.column(calls))
                .hasSize(2)
                .containsOnly(database.column(calls).get(0));
    }

    @Test
    @Order(LAST + 50)
    void aStopLeavesNoThreadAndNoConnection() throws Exception {
        assertThat(threads()).contains("\"parley-");

        stopBroker();

        running().await("TRIAL borrowed");
        assertThat(running().count("TRIAL borrowed " + Trial.POOL_SIZE)).isEqualTo(1);
        // The watchdog belongs to the driver, and stays with the pool.
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(threads().lines())
                        .filteredOn(line -> line.matches(
                                "\"parley(?!-watchdog|-pulse|-ping).*|.*at io\\.parley\\.(engine|connector|spring).*"))
                        .isEmpty());
    }

    void ask(String... commands) {
        askOf("Trial", commands);
    }

    /** Sends a command that must fail for good, and leave nothing. */
    FailedMessage deadLetter(String service, String command) {
        UUID conversation = askOf(service, command);
        FailedMessage letter = await().atMost(PATIENCE)
                .until(
                        () -> connection.admin().failures(100).stream()
                                .filter(failure -> failure.conversationId().equals(conversation))
                                .filter(failure -> failure.state() == FailedMessage.State.DEAD_LETTER)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        assertNotDone(command.split(" ", 2)[1]);
        return letter;
    }

    void assertDoneOnce(String note) {
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(replies())
                        .as(() -> connection.admin().failures(9).toString())
                        .contains(note));
        assertThat(replies()).containsOnlyOnce(note);
        assertThat(database.column("SELECT seen FROM trial WHERE note = '" + note + "'"))
                .as("how many of its messages the application's session saw before the commit")
                .containsExactly("1");
    }

    void assertNotDone(String note) {
        assertThat(replies()).doesNotContain(note);
        assertThat(database.column("SELECT note FROM trial")).doesNotContain(note);
    }

    private UUID askOf(String service, String... commands) {
        Dialog dialog = connection.newDialog("Tester", service).begin();
        dialog.sendAll(Stream.of(commands)
                .map(command -> Message.of(MessageTypes.DEFAULT, Body.text(command)))
                .toList());
        return dialog.conversationId();
    }

    private Stream<String> replies() {
        return connection.queue("Replies").peek(1000).stream()
                .map(reply -> reply.body().asText());
    }

    private String threads() {
        String jcmd = CommandRunner.alias("jcmd", Path.of(System.getProperty("java.home"), "bin", "jcmd"));
        return new CommandRunner(Manual.ROOT, Map.of())
                .run(jcmd + "jcmd " + running().jvm().pid() + " Thread.print");
    }
}
