package io.parley.it.jta;

import static io.parley.it.app.ServerTransactions.inBackground;
import static io.parley.it.app.ServerTransactions.inTransaction;
import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.parley.Dialog;
import io.parley.ReceivedMessage;
import io.parley.TransientBrokerException;
import io.parley.it.app.InWildFly;
import io.parley.it.app.Ledger;
import io.parley.it.app.Note;
import io.parley.it.app.ServerTransactions;
import io.parley.it.app.TextDialogs;
import io.parley.it.app.Waits;
import io.parley.it.harness.Apps;
import jakarta.inject.Inject;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Transactions that end in ways which the engine is not told of, or is told of wrongly. */
@InWildFly
public class UnderJtaIT {

    private final TextDialogs dialogs = new TextDialogs();

    @Inject
    Notes db;

    @Deployment
    public static WebArchive app() {
        return Apps.withJpa(Apps.forTest(
                UnderJtaIT.class,
                Apps.service("JtaClient"),
                Apps.service("JtaManual"),
                Apps.service("JtaServer", "POISON_MESSAGE_HANDLING (RETRY_DELAY = 0.01)")));
    }

    @Test
    void aTransactionThatTimesOutWhileWaitingForAGroupDoesNotKeepIt() throws Exception {
        Dialog dialog = dialogs.begin("JtaClient", "JtaServer");
        var waiting = new CompletableFuture<Transaction>();
        Future<Optional<Exception>> waiter = inTransaction(() -> {
            TextDialogs.say(dialog, "wait/holder");
            var other = inBackground(() -> {
                ServerTransactions.manager().setTransactionTimeout(2);
                inTransaction(() -> {
                    waiting.complete(ServerTransactions.manager().getTransaction());
                    TextDialogs.say(dialog, "wait/timed out");
                });
            });
            eventually(() -> assertThat(waiting.join().getStatus()).isNotEqualTo(Status.STATUS_ACTIVE));
            return other;
        });

        assertThat(waiter.get()).isPresent();
        assertFlowsOnAfter(dialog, "wait", "holder");
    }

    @Test
    void aSendFromPostPersistDuringTheCommitIsDelivered() throws Exception {
        Dialog dialog = dialogs.begin("JtaClient", "JtaServer");
        inTransaction(() -> {
            TextDialogs.say(dialog, "hook/before");
            db.persist(new Note("broker first", () -> TextDialogs.say(dialog, "hook/after our own")));
        });
        inTransaction(() -> db.persist(new Note("JPA first", () -> TextDialogs.say(dialog, "hook/as the first call"))));

        assertFlowsOnAfter(dialog, "hook", "before", "after our own", "as the first call");
    }

    @Test
    void aSendWhoseCommitSucceedsAndThenThrowsIsDelivered() throws Exception {
        Dialog dialog = dialogs.begin("JtaClient", "JtaServer");
        assertThatThrownBy(() -> inTransaction(() -> {
                    TextDialogs.say(dialog, "lost send/committed");
                    LostCommit.arm();
                }))
                .hasStackTraceContaining("The answer to the commit was lost");

        eventually(() -> assertThat(Ledger.entries("lost send")).containsExactly("committed"));
        assertFlowsOnAfter(dialog, "lost send", "committed");
    }

    @Test
    void aDeliveryWhoseCommitSucceedsAndThenThrowsIsNotRepeated() throws Exception {
        Dialog dialog = dialogs.send("JtaClient", "JtaServer", "lost delivery/lose the commit");

        assertFlowsOnAfter(dialog, "lost delivery", "lose the commit");
    }

    @Test
    void aSwallowedLockTimeOutDoesNotCommitTheRestOfTheHandler() throws Exception {
        inTransaction(() -> db.persist(new Note("locked")));
        Dialog dialog = dialogs.begin("JtaClient", "JtaServer");
        setDerbyLockWait("2");
        try {
            inTransaction(() -> {
                Ledger.query(Recorder.TOUCH_NOTE, "locked");
                assertThat(inBackground(() -> TextDialogs.say(dialog, "locked/swallow"))
                                .get())
                        .isEmpty();
                eventually(() -> assertThat(Recorder.MISBEHAVED).contains("locked"));
            });
        } finally {
            setDerbyLockWait(null);
        }

        assertFlowsOnAfter(dialog, "locked", "swallow");
    }

    @Test
    void aRollbackToASavepointLeavesTheMessageToBeReceivedOnce() throws Exception {
        dialogs.send("JtaClient", "JtaManual", "saved");
        boolean derby = Ledger.isDerby();
        Throwable outcome = catchThrowable(() -> inTransaction(() -> {
            Ledger.query("SAVEPOINT mark" + (derby ? " ON ROLLBACK RETAIN CURSORS" : ""));
            assertThat(receiveManually()).hasSize(1);
            Ledger.query("ROLLBACK TO SAVEPOINT mark");
            Ledger.write("savepoint", "went on");
        }));

        if (!Ledger.isPostgres()) {
            assertThat(outcome).isInstanceOf(RollbackException.class);
            assertThat(Ledger.entries("savepoint")).isEmpty();
        } else {
            assertThat(outcome).isNull();
            assertThat(Ledger.entries("savepoint")).containsExactly("went on");
        }
        assertThat(dialogs.receive("JtaManual").body().asText()).isEqualTo("saved");
        assertThat(inTransaction(this::receiveManually)).isEmpty();
    }

    @Test
    void aCycleOfGroupLocksFailsOneOfTheTwo() throws Exception {
        Dialog left = dialogs.begin("JtaClient", "JtaServer");
        Dialog right = dialogs.begin("JtaClient", "JtaServer");
        List<Optional<Exception>> outcomes =
                cross(who -> TextDialogs.say(left, "left/" + who), who -> TextDialogs.say(right, "right/" + who));

        assertThat(outcomes.stream().flatMap(Optional::stream))
                .singleElement()
                .isInstanceOfSatisfying(
                        TransientBrokerException.class,
                        victim -> assertThat(victim.errorNumber()).isEqualTo(1205));
        assertFlowsOnAfter(left, "left", winner(outcomes));
        assertFlowsOnAfter(right, "right", winner(outcomes));
    }

    @Test
    void aCycleOfAGroupLockAndAnApplicationRowFailsOneOfTheTwo() throws Exception {
        inTransaction(() -> db.persist(new Note("contended")));
        Dialog dialog = dialogs.begin("JtaClient", "JtaServer");
        List<Optional<Exception>> outcomes = cross(
                who -> TextDialogs.say(dialog, "row/" + who), who -> Ledger.query(Recorder.TOUCH_NOTE, "contended"));

        assertThat(outcomes).filteredOn(Optional::isPresent).hasSize(1);
        assertFlowsOnAfter(dialog, "row", winner(outcomes));
    }

    /** Two transactions take two locks in opposite orders. */
    private static List<Optional<Exception>> cross(Consumer<String> one, Consumer<String> other) throws Exception {
        var bothHoldOne = new CountDownLatch(2);
        var runs = Map.of("0", List.of(one, other), "1", List.of(other, one));
        List<Future<Optional<Exception>>> started = Stream.of("0", "1")
                .map(who -> inBackground(() -> inTransaction(() -> {
                    runs.get(who).get(0).accept(who);
                    bothHoldOne.countDown();
                    Waits.pass(bothHoldOne);
                    runs.get(who).get(1).accept(who);
                })))
                .toList();
        return List.of(started.get(0).get(), started.get(1).get());
    }

    private static String winner(List<Optional<Exception>> outcomes) {
        return String.valueOf(outcomes.indexOf(Optional.<Exception>empty()));
    }

    /** These entries, and a further one behind them, are each handled and answered once. */
    private void assertFlowsOnAfter(Dialog dialog, String topic, String... entries) throws Exception {
        TextDialogs.say(dialog, topic + "/last");
        List<String> expected =
                Stream.concat(Stream.of(entries), Stream.of("last")).toList();
        for (String entry : expected) {
            assertThat(dialogs.receive("JtaClient", dialog).body().asText()).isEqualTo(entry);
        }
        assertThat(Ledger.entries(topic)).isEqualTo(expected);
        assertThat(dialogs.failures("JtaServer", dialog)).isEmpty();
    }

    private List<ReceivedMessage> receiveManually() {
        return dialogs.with(connection -> connection.queue("JtaManual").receive(10));
    }

    private static void setDerbyLockWait(String seconds) {
        if (Ledger.isDerby()) {
            Ledger.query("CALL SYSCS_UTIL.SYSCS_SET_DATABASE_PROPERTY('derby.locks.waitTimeout', ?)", seconds);
        }
    }
}
