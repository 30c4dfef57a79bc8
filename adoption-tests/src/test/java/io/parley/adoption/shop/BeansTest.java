package io.parley.adoption.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.ConversationGroup;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import io.parley.testing.TestBroker;
import io.parley.testing.TestPersistence;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJB;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.TransactionRequiredException;
import jakarta.transaction.Transactional;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;

/** Real beans in the test kit, on each database. */
@ParameterizedClass(name = "{0}")
@OnEachDatabase
@Timeout(300)
class BeansTest {
    private static TestDatabase server;

    @RegisterExtension
    final TestBroker broker;

    @MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "OrderQueue"))
    public static class Archive implements ServiceProgram {
        @PersistenceContext
        EntityManager db;

        @EJB
        Diary diary;

        @Resource
        MessageDrivenContext context;

        @OnMessage
        public void file(ConversationGroup group) {
            String number = group.key().orElseThrow();
            db.persist(new Order("filed " + number, "paper"));
            diary.note("tried " + number);
            if (number.equals("13")) {
                context.setRollbackOnly();
            }
        }
    }

    @Stateless
    public static class Diary {
        @Inject
        Pen pen;

        @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
        public void note(String text) {
            pen.write(text);
        }
    }

    public static class Pen {
        @PersistenceContext(unitName = "shop")
        EntityManager db;

        @Transactional(Transactional.TxType.MANDATORY)
        public void write(String text) {
            db.persist(new Order(text, "ink"));
        }
    }

    @Singleton
    @Startup
    public static class Opening {
        @PersistenceContext
        EntityManager db;

        @PostConstruct
        void open() {
            db.persist(new Order("0", "ribbon"));
        }
    }

    BeansTest(DatabaseKind kind) {
        TestBroker beans =
                TestBroker.fromClasspath().withBeans(Checkout.class, StockService.class, Archive.class, Opening.class);
        broker = kind.isShared() ? beans.onServer(server.url()) : beans;
    }

    @BeforeParameterizedClassInvocation
    static void findServer(DatabaseKind kind) {
        server = kind.newDatabase();
    }

    @AfterParameterizedClassInvocation
    static void leaveServer() {
        server.close();
    }

    @Test
    void whatAHandlerPersistsCommitsWithItsMessage() {
        broker.bean(Checkout.class).place(new Order("7", "teapot"));

        broker.deliver();

        assertThat(broker.failures()).isEmpty();
        assertThat(orders()).containsExactly("0", "7", "filed 7", "tried 7");
    }

    @Test
    void aFailedHandlerKeepsOnlyWhatItDidInANewTransaction() {
        broker.bean(Checkout.class).place(new Order("13", "teapot"));

        broker.deliver();

        assertThat(broker.failures().get(0).reason()).contains("no MessageDrivenContext", "Archive.context");
        assertThat(orders()).containsExactly("0", "13", "tried 13");
    }

    @Test
    void aFlushThatFailsTakesTheMessageWithIt() {
        assertThatThrownBy(() -> broker.bean(Checkout.class).place(new Order("0", "a second ribbon")))
                .hasStackTraceContaining("ConstraintViolationException");

        assertThat(broker.messages("StockQueue")).isEmpty();
    }

    @Test
    void aWriteOutsideATransactionIsRefusedAndNotLost() {
        EntityManager db = TestPersistence.entityManager(broker);

        assertThatThrownBy(() -> db.persist(new Order("8", "lamp"))).isInstanceOf(TransactionRequiredException.class);
        assertThatThrownBy(() -> broker.bean(Pen.class).write("9")).hasMessageContaining("needs a transaction");
        broker.inTransaction(() -> db.persist(new Order("8", "lamp")));

        assertThat(orders()).containsExactly("0", "8");
    }

    private List<String> orders() {
        return TestPersistence.entityManager(broker)
                .createQuery("select o.number from Order o order by o.number", String.class)
                .getResultList();
    }
}
