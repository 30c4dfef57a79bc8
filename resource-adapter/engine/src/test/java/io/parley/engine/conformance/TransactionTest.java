package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.parley.BrokerException;
import io.parley.BrokerQueue;
import io.parley.Dialog;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Pending;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a transaction manager and an application can do to a transaction behind the broker's back. */
class TransactionTest extends Conformance {
    @Test
    void aTransactionThatEndsWhileItWaitsForAGroupNeverTakesIt() throws Exception {
        Dialog dialog = begin();
        one.run(() -> send(dialog, "a"));
        other.timeoutSeconds(1);
        Transaction doomed = other.call(platform.transactionManager()::getTransaction);
        Pending<Dialog> waiting = other.start(() -> send(dialog, "timed out"));
        eventually(() -> assertThat(doomed.getStatus()).isNotEqualTo(jakarta.transaction.Status.STATUS_ACTIVE));

        one.commit();
        // The call may throw or, where the rollback had to wait for its statement, return.
        eventually(() -> assertThat(waiting.isDone()).isTrue());
        assertThatThrownBy(other::commit).isInstanceOf(RollbackException.class);

        send(dialog, "b");
        assertThat(drain(SERVER)).containsExactly("a", "b");
    }

    @Test
    void aTimeOutEndsAReceiveThatWaitsForEver() {
        one.timeoutSeconds(1);

        assertRefused(0, () -> one.call(() -> queue(SERVER).receive(1, BrokerQueue.FOREVER)), "timed out");
    }

    @Test
    void aHandlerThatOutlastsItsTimeOutIsChargedAndItsLateWorkIsRefused() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        var late = new AtomicReference<Throwable>();
        activate(new ReaderSettings(SERVER, 1, 100, 1, 1), new Probe(message -> {
            record("undone");
            eventually(() -> assertThat(platform.transactionManager().getStatus())
                    .isEqualTo(jakarta.transaction.Status.STATUS_ROLLEDBACK));
            late.set(catchThrowable(() -> send(message.dialog(), "late")));
        }));
        send(begin(), "a");

        assertThat(failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure.reason()).contains("timed out"));
        assertThat(late.get()).isInstanceOf(BrokerException.class);
        assertThat(ledger()).isEmpty();
        assertThat(drain(CLIENT)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSendFromAnotherSynchronizationIsDelivered(boolean brokerWasUsedBefore) {
        var probe = new Probe();
        activate(SERVER, probe);
        Dialog dialog = begin();

        platform.commit(() -> {
            if (brokerWasUsedBefore) {
                dialog.setTimer(ofHours(1));
            }
            platform.beforeCommit(() -> send(dialog, "from a flush"));
        });
        awaitIdle();

        assertThat(probe.calls).containsExactly("from a flush");
    }

    @Test
    @Proves("RCV-9")
    void aRollbackToASavepointUndoesTheReceiveOnPostgresAndElsewhereFailsTheCommit() {
        send(begin(), "a");
        one.run(() -> {
            record("before");
            platform.update(
                    kind == DatabaseKind.DERBY ? "SAVEPOINT mark ON ROLLBACK RETAIN CURSORS" : "SAVEPOINT mark");
            send(queue(SERVER).receive(ALL).get(0).dialog(), "undone");
            platform.update("ROLLBACK TO SAVEPOINT mark");
        });

        if (kind != DatabaseKind.POSTGRESQL) {
            assertThatThrownBy(one::commit).isInstanceOf(RollbackException.class);
        } else {
            one.commit();
        }
        settle();

        assertThat(ledger()).hasSize(kind == DatabaseKind.POSTGRESQL ? 1 : 0);
        assertThat(drain(SERVER)).containsExactly("a");
        assertThat(drain(CLIENT)).isEmpty();
    }

    @Test
    void aRollbackToASavepointUndoesABeginOnPostgresAndElsewhereFailsTheCommit() {
        one.run(() -> {
            platform.update(
                    kind == DatabaseKind.DERBY ? "SAVEPOINT mark ON ROLLBACK RETAIN CURSORS" : "SAVEPOINT mark");
            begin();
            platform.update("ROLLBACK TO SAVEPOINT mark");
        });

        if (kind != DatabaseKind.POSTGRESQL) {
            assertThatThrownBy(one::commit).isInstanceOf(RollbackException.class);
        } else {
            one.commit();
        }
        assertNothingIsLeft();
    }

    @Test
    void aSwallowedLockTimeOutFailsTheCommit() {
        assumeFalse(kind.isMysql(), "There it undoes only its statement");
        record("row");
        send(begin(), "a");
        other.run(() -> platform.update("UPDATE ledger SET entry = 'held'"));
        assertThat(take(one, SERVER)).containsExactly("a");

        withShortLockWaits(() -> one.run(() -> {
            assertThatThrownBy(() -> platform.update("UPDATE ledger SET entry = 'mine'"))
                    .isInstanceOf(SQLException.class);
            catchThrowable(() -> record("written after the receive was undone"));
        }));
        assertThatThrownBy(one::commit).isInstanceOf(RollbackException.class);
        other.rollback();
        settle();

        assertThat(ledger()).containsExactly("row");
        assertThat(drain(SERVER)).containsExactly("a");
    }

    @Test
    void aTransactionThatIsMarkedForRollbackCanDoNoWork() {
        Dialog dialog = begin();
        one.run(platform.transactionManager()::setRollbackOnly);

        assertRefused(3930, () -> one.run(() -> send(dialog, "a")));
    }

    @Test
    void aSuspendedTransactionKeepsItsWorkApart() {
        TransactionManager manager = platform.transactionManager();
        one.run(() -> {
            send(begin(), "outer");
            Transaction outer = manager.suspend();
            platform.commit(() -> send(begin(), "inner"));
            manager.resume(outer);
        });
        one.rollback();

        assertThat(drain(SERVER)).containsExactly("inner");
    }

    @Test
    void receivingAtAStricterIsolationLevelIsRefused() {
        send(begin(), "a");

        one.run(() -> {
            platform.update(
                    kind == DatabaseKind.DERBY
                            ? "SET ISOLATION SERIALIZABLE"
                            : "SET " + (kind.isMysql() ? "SESSION " : "") + "TRANSACTION ISOLATION LEVEL SERIALIZABLE");
            assertRefused(0, () -> queue(SERVER).receive(1), "READ COMMITTED");
        });
    }

    @Test
    void aHugeTransactionBlocksNobodyElse() {
        one.run(() -> begin().sendAll(Collections.nCopies(8000, note("bulk"))));

        other.run(() -> send(begin(), "small"));
        other.commit();

        assertThat(take(other, SERVER)).containsExactly("small");
    }

    private void withShortLockWaits(Runnable work) {
        if (kind == DatabaseKind.POSTGRESQL) {
            one.run(() -> platform.update("SET LOCAL lock_timeout = 1"));
            work.run();
            return;
        }
        String set = "CALL SYSCS_UTIL.SYSCS_SET_DATABASE_PROPERTY('derby.locks.waitTimeout', '%d')";
        database.execute(set.formatted(0));
        try {
            work.run();
        } finally {
            database.execute(set.formatted(60));
        }
    }
}
