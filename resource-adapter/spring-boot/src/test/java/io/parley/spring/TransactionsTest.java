package io.parley.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NESTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NOT_SUPPORTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_SUPPORTS;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.BrokerQueue;
import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.TransientBrokerException;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Derby;
import io.parley.engine.testing.TestDatabase;
import io.parley.spring.shop.ShopNote;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Sends in each kind of Spring transaction: they commit with the application's rows, or are refused. */
@ParameterizedClass
@MethodSource("io.parley.spring.Shop$Setup#all")
@Timeout(120)
class TransactionsTest {
    private static Shop shop;

    @Parameter
    Shop.Setup setup;

    @BeforeParameterizedClassInvocation
    static void start(Shop.Setup setup) {
        shop = new Shop(setup, List.of(), "parley.lock-wait=1s");
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        shop.close();
    }

    @AfterEach
    void empty() {
        ShopNote.WHEN_WRITTEN.remove();
        shop.empty();
    }

    @Test
    void aRowAndAMessageCommitOrRollBackTogether() {
        shop.commit(() -> shop.writeAndSend("kept"));
        shop.transaction(PROPAGATION_REQUIRED).executeWithoutResult(status -> {
            shop.writeAndSend("undone");
            status.setRollbackOnly();
        });

        assertBothAre("kept");
    }

    @Test
    void theApplicationsSessionSeesTheUncommittedMessage() {
        String count = setup.kind().sql("SELECT COUNT(*) FROM parley.queue_messages");

        shop.commit(() -> {
            shop.send("early");
            assertThat(shop.jdbc().queryForObject(count, Long.class)).isEqualTo(1);
        });
    }

    @Test
    void withoutATransactionASendCommitsByItself() {
        shop.send("bare");
        shop.in(PROPAGATION_SUPPORTS, () -> {
            shop.jdbc().queryForList("SELECT words FROM note");
            shop.send("supported");
        });
        failAfter(() -> shop.in(PROPAGATION_NOT_SUPPORTED, () -> shop.send("suspended")));

        assertThat(shop.sent()).containsExactly("bare", "supported", "suspended");
    }

    @Test
    void aNewTransactionHasItsOwnOutcome() {
        failAfter(() -> {
            shop.writeAndSend("outer");
            shop.in(PROPAGATION_REQUIRES_NEW, () -> shop.writeAndSend("inner"));
            shop.writeAndSend("outer again");
        });
        shop.commit(() -> {
            shop.writeAndSend("before");
            assertThatIllegalStateException()
                    .isThrownBy(() -> shop.in(PROPAGATION_REQUIRES_NEW, () -> sendAndFail("failed")));
            shop.writeAndSend("later");
        });

        assertBothAre("before", "inner", "later");
    }

    @Test
    void aNestedTransactionThatCommitsIsPartOfTheWhole() {
        assumeFalse(setup.jpa(), "JPA has no savepoints");

        shop.commit(() -> shop.in(PROPAGATION_NESTED, () -> shop.writeAndSend("nested")));

        assertBothAre("nested");
    }

    @Test
    void aNestedTransactionThatRollsBackTakesItsMessageWithItOrTheWhole() {
        assumeFalse(setup.jpa(), "JPA has no savepoints");
        Runnable work = () -> shop.commit(() -> {
            shop.writeAndSend("before");
            assertThatIllegalStateException()
                    .isThrownBy(() -> shop.in(PROPAGATION_NESTED, () -> sendAndFail("nested")));
            shop.writeAndSend("later");
        });

        if (setup.kind() == DatabaseKind.DERBY) {
            assertThatThrownBy(work::run).hasMessageContaining("savepoint");
            assertBothAre();
        } else {
            work.run();
            assertBothAre("before", "later");
        }
    }

    @Test
    void aRollbackToASavepointDoesNotReviveATransactionThatTheBrokerHasDoomed() {
        assumeFalse(setup.jpa(), "JPA has no savepoints");

        Dialog busy = shop.broker.newDialog("Shop", "Shop").begin();
        Runnable sendOnIt = () -> busy.send(MessageTypes.DEFAULT, Body.text("busy"));
        Runnable outwaited = () -> {
            shop.write("before");
            assertThatThrownBy(() -> shop.in(PROPAGATION_NESTED, sendOnIt))
                    .isInstanceOf(TransientBrokerException.class);
            assertThatThrownBy(() -> shop.send("later")).hasMessageContaining("marked for rollback");
        };

        failAfter(() -> {
            sendOnIt.run();
            assertThatThrownBy(() -> shop.in(PROPAGATION_REQUIRES_NEW, outwaited))
                    .isInstanceOf(BrokerException.class)
                    .hasMessageContaining("rolled back");
        });

        assertBothAre();
    }

    @Test
    void aSwallowedFailureOfAnInnerMethodRollsBackInSpringsWay() {
        assertThatExceptionOfType(UnexpectedRollbackException.class)
                .isThrownBy(() -> shop.commit(() -> {
                    shop.writeAndSend("outer");
                    assertThatIllegalStateException().isThrownBy(() -> shop.commit(() -> sendAndFail("inner")));
                }));

        assertBothAre();
    }

    @Test
    void aSwallowedErrorOfPostgresIsNotTakenForACommit() {
        assumeTrue(setup.kind() == DatabaseKind.POSTGRESQL, "Only there does an error end the transaction");

        assertThatThrownBy(() -> shop.commit(() -> {
                    shop.send("lost");
                    assertThatThrownBy(() -> shop.jdbc().execute("SELECT 1 / 0"))
                            .hasMessageContaining("zero");
                }))
                .hasMessageContaining("swallowed");

        assertBothAre();
    }

    @Test
    void aReadOnlyTransactionIsRefused() {
        TransactionTemplate reading = shop.transaction(PROPAGATION_REQUIRED);
        reading.setReadOnly(true);

        assertThatThrownBy(() -> reading.executeWithoutResult(status -> shop.send("no")))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("readOnly");
        assertBothAre();
    }

    @Test
    void aTransactionOfAnotherManagerIsRefusedEvenInsideTheBrokers() {
        try (TestDatabase elsewhere = Derby.inMemory()) {
            var other =
                    new TransactionTemplate(new JdbcTransactionManager(new DriverManagerDataSource(elsewhere.url())));
            Runnable inOther = () -> assertThatThrownBy(() -> other.executeWithoutResult(status -> shop.send("no")))
                    .hasMessageContaining("another transaction manager");

            inOther.run();
            shop.commit(() -> {
                shop.writeAndSend("before");
                inOther.run();
                shop.writeAndSend("later");
            });
        }

        assertBothAre("before", "later");
    }

    @Test
    void aSendJustBeforeTheCommitIsPartOfItAndOneAfterItNeedsANewTransaction() {
        List<Throwable> refusals = new ArrayList<>();

        shop.commit(() -> TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
                shop.writeAndSend("before");
            }

            @Override
            public void afterCommit() {
                refusals.add(catchThrowable(() -> shop.send("too late")));
                shop.in(PROPAGATION_REQUIRES_NEW, () -> shop.writeAndSend("later"));
                refusals.add(catchThrowable(() -> shop.send("still too late")));
            }
        }));

        assertThat(refusals)
                .hasSize(2)
                .allSatisfy(refusal -> assertThat(refusal).hasMessageContaining("REQUIRES_NEW"));
        assertBothAre("before", "later");
    }

    @Test
    void aFlushThatFailsAtTheCommitTakesTheMessageWithIt() {
        assumeTrue(setup.jpa(), "It is about JPA");
        shop.commit(() -> shop.writeAndSend("once"));

        assertThatExceptionOfType(DataIntegrityViolationException.class)
                .isThrownBy(() -> shop.commit(() -> shop.writeAndSend("once")));

        assertBothAre("once");
    }

    @Test
    void anEntitysListenerCanSendDuringTheFlush() {
        assumeTrue(setup.jpa(), "It is about JPA");
        ShopNote.WHEN_WRITTEN.set(() -> shop.send("flushed"));

        shop.commit(() -> shop.write("flushed"));

        assertBothAre("flushed");
    }

    @Test
    void anErrorThatAListenerSwallowsDuringTheFlushIsFound() {
        assumeTrue(setup.jpa() && setup.kind() == DatabaseKind.POSTGRESQL, "It is about JPA on PostgreSQL");
        ShopNote.WHEN_WRITTEN.set(() -> catchThrowable(() -> shop.jdbc().execute("SELECT 1 / 0")));

        assertThatThrownBy(() -> shop.commit(() -> shop.writeAndSend("lost"))).hasMessageContaining("swallowed");

        assertBothAre();
    }

    @Test
    void aSendFlushesNothingThatTheApplicationKeepsBack() {
        assumeTrue(setup.jpa(), "It is about JPA");

        shop.commit(() -> {
            shop.entities().setProperty("org.hibernate.flushMode", "MANUAL");
            shop.writeAndSend("kept back");
        });

        assertThat(shop.notes()).isEmpty();
        assertThat(shop.sent()).containsExactly("kept back");
    }

    @Test
    void aTimeOutEndsAWaitingReceiveAndRollsBack() {
        TransactionTemplate hurried = shop.transaction(PROPAGATION_REQUIRED);
        hurried.setTimeout(1);
        hurried.setIsolationLevel(TransactionDefinition.ISOLATION_READ_COMMITTED);

        assertThatThrownBy(() -> hurried.executeWithoutResult(status -> {
                    shop.send("late");
                    shop.broker.queue("Work").receive(1, BrokerQueue.FOREVER);
                }))
                .hasMessageContaining("timed out");

        assertBothAre();
    }

    private void sendAndFail(String words) {
        shop.writeAndSend(words);
        throw new IllegalStateException();
    }

    private void failAfter(Runnable work) {
        shop.transaction(PROPAGATION_REQUIRED).executeWithoutResult(status -> {
            work.run();
            status.setRollbackOnly();
        });
    }

    private void assertBothAre(String... words) {
        assertThat(shop.notes()).containsExactly(words);
        assertThat(shop.sent()).containsExactly(words);
    }
}
