package io.parley.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import io.parley.Body;
import io.parley.BrokerException;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Faults;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.SecondResource;
import io.parley.engine.testing.TestDatabase;
import io.parley.standalone.internal.EmbeddedEngine;
import io.parley.standalone.pool.JdbcTarget;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Synchronization;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;

/** A commit is whole or nothing, and is called a rollback only if it was one. */
@ParameterizedClass(name = "{0}")
@OnEachDatabase
@Timeout(300)
class CommitTest {
    @Parameter
    DatabaseKind kind;

    private TestDatabase database;
    private Faults faults;
    private StandaloneBroker broker;

    @BeforeEach
    void start() throws SQLException {
        database = kind.newDatabase();
        // A form of URL that the host takes and the real drivers do not.
        faults = new Faults(database, "jdbc:derby://faults/");
        // Without background work, whose commits would take the faults.
        broker = new StandaloneBroker(new EmbeddedEngine(
                new JdbcTarget(faults.url(), null, null, 5).open(), EngineSettings.DEFAULT.withHousekeeping(false)));
        broker.createConnection().admin().apply("CREATE QUEUE Q CREATE SERVICE S ON QUEUE Q ([DEFAULT])");
    }

    @AfterEach
    void stop() throws SQLException {
        broker.close();
        faults.close();
        database.close();
    }

    @Test
    void aSecondResourceIsRefusedHoweverLateItComes() {
        for (int lateness = 0; lateness < 4; lateness++) {
            var second = new SecondResource();
            int links = lateness;

            assertThatThrownBy(() -> broker.inTransaction(() -> {
                        send();
                        afterSynchronizations(links, () -> second.enlistIn(broker.transactionManager()));
                    }))
                    .isInstanceOf(BrokerException.class)
                    .hasMessageContainingAll("second datasource", "broker's datasource");

            assertThat(second.outcome()).isEqualTo("rolled back");
        }
        broker.inTransaction(this::send);
        assertThat(depth()).isEqualTo(1);
    }

    @Test
    void aSendAfterAWriteThroughAnotherPoolIsRefused() {
        try (TestDatabase elsewhere = kind.newDatabase();
                var other = StandaloneBroker.builder(elsewhere.url()).start()) {
            elsewhere.execute("CREATE TABLE notes (note INTEGER)");

            assertThatThrownBy(() -> broker.inTransaction(() -> {
                        try (var db = other.dataSource().getConnection();
                                var insert = db.createStatement()) {
                            insert.execute("INSERT INTO notes VALUES (1)");
                        }
                        send();
                    }))
                    .hasMessageContaining("second datasource");

            assertThat(elsewhere.column("SELECT note FROM notes")).isEmpty();
            assertThat(depth()).isZero();
        }
    }

    @Test
    void aCommitWhoseAnswerIsLostIsNotCalledARollback() throws Exception {
        assertThatThrownBy(() -> broker.inTransaction(() -> {
                    send();
                    faults.loseAnswerToNextCommit();
                }))
                .isExactlyInstanceOf(BrokerException.class)
                .hasMessageContaining("may or may not have committed");

        await().atMost(Duration.ofMinutes(1)).until(() -> depth() == 1);
    }

    @Test
    void theTransactionManagerReportsALostAnswerAsHeuristic() throws Exception {
        broker.transactionManager().begin();
        send();
        faults.loseAnswerToNextCommit();
        assertThatThrownBy(broker.transactionManager()::commit).isInstanceOf(HeuristicMixedException.class);

        await().atMost(Duration.ofMinutes(1)).until(() -> depth() == 1);
    }

    @Test
    void aCommitThatTheDatabaseTurnsDownIsARollback() throws Exception {
        broker.transactionManager().begin();
        send();
        faults.refuseNextCommit();

        assertThatThrownBy(broker.transactionManager()::commit).isInstanceOf(RollbackException.class);
        assertThat(depth()).isZero();
    }

    private void send() {
        broker.createConnection().newDialog("S", "S").begin().send("DEFAULT", Body.empty());
    }

    private long depth() {
        return broker.createConnection().admin().queueStatus("Q").depth();
    }

    /** Runs an action at the end of a chain of synchronizations, each registered by the one before. */
    private static void afterSynchronizations(int links, Runnable action) {
        if (links == 0) {
            action.run();
            return;
        }
        new TransactionSynchronizationRegistryImple().registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {
                afterSynchronizations(links - 1, action);
            }

            @Override
            public void afterCompletion(int status) {}
        });
    }
}
