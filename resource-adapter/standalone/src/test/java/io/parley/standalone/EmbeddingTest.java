package io.parley.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerException;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.SecondResource;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;

/** A broker on a pool and a transaction manager that are the caller's. */
@ParameterizedClass(name = "{0}")
@OnEachDatabase
@Timeout(300)
class EmbeddingTest {
    @Parameter
    DatabaseKind kind;

    private TestDatabase database;
    private TestPlatform callers;

    @BeforeEach
    void start() {
        database = kind.newDatabase();
        database.execute("CREATE TABLE notes (note INTEGER)");
        callers = new TestPlatform(database);
    }

    @AfterEach
    void stop() {
        callers.close();
        database.close();
    }

    @Test
    void itSharesTheCallersTransactionsAndLeavesThePoolOpen() throws SQLException {
        try (StandaloneBroker broker = builder().start()) {
            BrokerConnection connection = define(broker);

            callers.rolledBack(() -> write(connection, 1));
            callers.inTransaction(() -> write(connection, 2));

            assertThat(connection.queue("Q").peek(9))
                    .extracting(message -> message.body().asText())
                    .containsExactly("2");
        }

        assertThat(callers.connectionsInUse()).isZero();
        callers.update("INSERT INTO notes VALUES (3)");
        assertThat(database.column("SELECT note FROM notes ORDER BY note")).containsExactly("2", "3");
    }

    @Test
    void aSecondResourceIsRefused() {
        try (StandaloneBroker broker = builder().start()) {
            BrokerConnection connection = define(broker);
            var second = new SecondResource();

            assertThatThrownBy(() -> callers.commit(() -> {
                        write(connection, 1);
                        second.enlistIn(callers.transactionManager());
                    }))
                    .hasStackTraceContaining("second datasource");

            assertThat(second.outcome()).isEqualTo("rolled back");
            assertThat(connection.queue("Q").peek(9)).isEmpty();
        }
    }

    @Test
    void aDataSourceThatJoinsNoTransactionIsRefused() {
        var plain = (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {DataSource.class},
                (proxy, method, arguments) -> database.connect());

        assertThatThrownBy(StandaloneBroker.builder(plain, callers.transactionManager())::start)
                .isInstanceOf(BrokerException.class)
                .hasMessageContainingAll("does not join transactions", "the transaction manager enlists");
    }

    @Test
    void anotherManagerThanNarayanaMustComeWithItsRegistry() {
        TransactionManager real = callers.transactionManager();
        var foreign = (TransactionManager) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TransactionManager.class},
                (proxy, method, arguments) -> method.getName().equals("getTransaction")
                        ? Proxy.newProxyInstance(
                                getClass().getClassLoader(),
                                new Class<?>[] {Transaction.class},
                                (any, call, values) -> null)
                        : method.invoke(real, arguments));
        StandaloneBroker.Builder builder = StandaloneBroker.builder(callers.dataSource(), foreign);

        assertThatThrownBy(builder::start).hasMessageContaining("synchronizationRegistry");
        try (var broker = builder.synchronizationRegistry(
                        callers.host().transactions().registry())
                .start()) {
            BrokerConnection connection = define(broker);
            callers.rolledBack(() -> write(connection, 1));
            callers.inTransaction(() -> write(connection, 2));
            assertThat(connection.queue("Q").peek(9)).hasSize(1);
        }
    }

    @Test
    void theSettingsOfAPoolAreRefused() {
        assertThatThrownBy(() -> builder().maxConnections(9)).hasMessageContainingAll("maxConnections", "DataSource");
        assertThatThrownBy(() -> builder().user("shop")).hasMessageContainingAll("user", "DataSource");
    }

    private StandaloneBroker.Builder builder() {
        return StandaloneBroker.builder(callers.dataSource(), callers.transactionManager());
    }

    private static BrokerConnection define(StandaloneBroker broker) {
        BrokerConnection connection = broker.createConnection();
        connection.admin().apply("CREATE QUEUE Q CREATE SERVICE S ON QUEUE Q ([DEFAULT])");
        return connection;
    }

    private int write(BrokerConnection connection, int note) throws SQLException {
        connection.newDialog("S", "S").begin().send("DEFAULT", Body.text(String.valueOf(note)));
        return callers.update("INSERT INTO notes VALUES (?)", note);
    }
}
