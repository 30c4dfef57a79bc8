package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Dialog;
import io.parley.ReceivedMessage;
import io.parley.Side;
import io.parley.TransientBrokerException;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.Gate;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.Session;
import io.parley.engine.testing.Step;
import jakarta.transaction.TransactionManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Waits that cannot end, or that last too long. */
class DeadlockTest extends Conformance {
    @Test
    void groupsTakenInOppositeOrdersGiveOneRetryableError() {
        Dialog first = begin();
        Dialog second = begin();
        one.run(() -> send(first, "one"));
        other.run(() -> send(second, "other"));

        Pending<String> ones = one.blockedCall(() -> finish(() -> send(second, "one")));
        Pending<String> others = other.start(() -> finish(() -> send(first, "other")));

        assertThat(List.of(ones.result(), others.result())).containsExactlyInAnyOrder("committed", "1205");
        assertThat(drain(SERVER)).hasSize(2).containsOnly(ones.result().equals("committed") ? "one" : "other");
    }

    @Test
    void aCycleThroughAnApplicationsRowEndsToo() {
        restart(BY_HAND.withLockWait(ofSeconds(2)));
        record("row");
        Dialog dialog = begin();
        Step update = () -> platform.update("UPDATE ledger SET entry = 'row'");
        one.run(() -> send(dialog, "one"));
        other.run(update);

        Pending<String> ones = one.blockedCall(() -> finish(update));
        Pending<String> others = other.start(() -> finish(() -> send(dialog, "other")));

        assertThat(List.of(ones.result(), others.result())).containsOnlyOnce("committed");
        assertThat(drain(SERVER)).hasSize(1);
    }

    @Test
    void aDeadlockThatTheApplicationSwallowsLetsNothingCommit() {
        assumeTrue(kind.isShared(), "Derby takes 20 seconds to see it, and undoes it as it does a lock time-out");
        database.execute("CREATE TABLE account (id INTEGER PRIMARY KEY, cents INTEGER)");
        try {
            database.execute("INSERT INTO account VALUES (1, 0), (2, 0)");
            send(begin(), "a");
            send(begin(), "b");
            Map<Session, List<String>> taken = Map.of(one, take(one, SERVER), other, take(other, SERVER));
            one.run(() -> credit(1));
            other.run(() -> credit(2));

            Pending<Boolean> ones = one.blockedCall(() -> commitsAfterSwallowing(2, taken.get(one)));
            Pending<Boolean> others = other.start(() -> commitsAfterSwallowing(1, taken.get(other)));

            assertThat(List.of(ones.result(), others.result())).containsExactlyInAnyOrder(true, false);
            advance(ofHours(1));
            assertThat(ledger()).isEqualTo(taken.get(ones.result() ? one : other));
            assertThat(drain(SERVER)).isEqualTo(taken.get(ones.result() ? other : one));
        } finally {
            platform.closeSessions();
            database.execute("DROP TABLE account");
        }
    }

    private void credit(int account) throws SQLException {
        platform.update("UPDATE account SET cents = cents + 1 WHERE id = ?", account);
    }

    private boolean commitsAfterSwallowing(int account, List<String> received) {
        catchThrowable(() -> credit(account));
        catchThrowable(() -> received.forEach(this::record));
        return catchThrowable(platform.transactionManager()::commit) == null;
    }

    @Test
    void aWaitForAGroupIsBounded() {
        restart(BY_HAND.withLockWait(ofMillis(200)));
        Dialog dialog = begin();
        one.run(() -> send(dialog, "one"));

        assertThat(other.call(() -> finish(() -> send(dialog, "other")))).isEqualTo("1222");

        one.commit();
        assertThat(drain(SERVER)).containsExactly("one");
    }

    @Test
    void aHandlerThatLosesADeadlockUsesUpNoAttempt() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        Map<String, Dialog> opposite = Map.of("a", open().server(), "b", open().server());
        Gate gate = newGate();
        var probe = new Probe(message -> {
            gate.pass();
            send(opposite.get(label(message).equals("a") ? "b" : "a"), "from " + label(message));
        });
        opposite.forEach((text, server) -> send(
                broker().findDialog(server.conversationId(), Side.INITIATOR).orElseThrow(), text));

        activate(ReaderSettings.of(SERVER), probe);
        eventually(() -> assertThat(gate.waiting()).isEqualTo(2));
        gate.open();
        advance(ofHours(1));

        assertThat(probe.attempts).hasSizeGreaterThan(2).containsOnly(1);
        assertThat(drain(CLIENT)).containsExactlyInAnyOrder("from a", "from b");
        assertThat(failures()).isEmpty();
    }

    @Test
    void anExplicitReceiveThatLosesADeadlockUsesUpNoAttempt() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        Dialog first = target(send(begin(), "a"));
        Dialog second = target(send(begin(), "b"));
        take(one, SERVER);
        take(other, SERVER);

        Pending<String> ones = one.blockedCall(() -> finish(() -> send(second, "x")));
        Pending<String> others = other.start(() -> finish(() -> send(first, "x")));

        assertThat(List.of(ones.result(), others.result())).containsExactlyInAnyOrder("committed", "1205");
        assertThat(failures()).isEmpty();
        assertThat(take(SERVER)).extracting(ReceivedMessage::attempt).containsExactly(1);
    }

    /** Takes a transaction's last step and ends it, as an application does. Returns "committed", or the error. */
    private String finish(Step step) throws Exception {
        TransactionManager manager = platform.transactionManager();
        try {
            step.run();
        } catch (TransientBrokerException e) {
            assertThat(manager.getStatus()).isEqualTo(jakarta.transaction.Status.STATUS_MARKED_ROLLBACK);
            manager.rollback();
            return String.valueOf(e.errorNumber());
        } catch (SQLException e) {
            manager.rollback();
            return e.getSQLState();
        }
        manager.commit();
        return "committed";
    }
}
