package io.parley.adoption.shop;

import static io.parley.adoption.Manual.block;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.ResultTable;
import io.parley.adoption.Manual;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import io.parley.standalone.StandaloneBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;

/** The manual's examples that run SQL or a broker of their own. */
@Timeout(300)
class DatabaseExamplesTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Order order = new Order("7", "teapot");

    /** The application's table. */
    private static final class Orders {
        void insert(Connection db, Order order) throws SQLException {
            try (PreparedStatement insert = db.prepareStatement("INSERT INTO orders VALUES (?)")) {
                insert.setString(1, order.number());
                insert.executeUpdate();
            }
        }
    }

    @Test
    void aStandaloneProgram() throws Exception {
        try (TestDatabase database = DatabaseKind.POSTGRESQL.newDatabase()) {
            database.execute("CREATE TABLE orders (number VARCHAR(10))");
            String url = database.url();
            Path definitions = Manual.ROOT.resolve("adoption-tests/src/test/resources/META-INF/broker.sql");
            var orders = new Orders();

            try (var broker = StandaloneBroker.builder(url).start();
                    var connection = broker.createConnection()) {
                connection.admin().apply(Files.readString(definitions));

                broker.inTransaction(() -> {
                    try (Connection db = broker.dataSource().getConnection()) {
                        orders.insert(db, order);
                    }
                    connection
                            .newDialog("//shop/Orders", "//shop/Stock")
                            .contract("//shop/Reservation")
                            .begin()
                            .send("//shop/Reserve", Body.xml(order.reservation()));
                });
            }

            assertThat(database.column("SELECT number FROM orders")).containsExactly("7");
            assertThat(database.column("SELECT queue_name FROM parley.queue_messages"))
                    .containsExactly("StockQueue");
        }
    }

    @Test
    void views() {
        try (TestDatabase database = DatabaseKind.POSTGRESQL.newDatabase();
                var broker = StandaloneBroker.builder(database.url()).start()) {
            BrokerConnection connection = broker.createConnection();
            connection.admin().apply("CREATE QUEUE Inbox; CREATE SERVICE Sender ON QUEUE Inbox");
            connection.newDialog("Sender", "Nobody").begin().send(Message.of(MessageTypes.DEFAULT));
            broker.inTransaction(() -> connection.queue("Inbox").receive(1));

            assertThat(database.column(block("views.md", "SELECT to_service_name")))
                    .containsExactly("Nobody");
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(connection.admin().execute(block("views.md", "SELECT q.name")))
                            .flatExtracting(ResultTable::rows)
                            .anyMatch(row -> row.contains("Inbox")));
        }
    }

    @ParameterizedTest
    @OnEachDatabase
    void theOutbox(DatabaseKind kind) {
        try (TestDatabase database = kind.newDatabase();
                var broker = StandaloneBroker.builder(database.url()).start()) {
            BrokerConnection connection = broker.createConnection();
            connection.admin().apply("""
                    CREATE MESSAGE TYPE [//sales/Sold];
                    CREATE CONTRACT [//sales/FollowUp] ([//sales/Sold] SENT BY INITIATOR);
                    CREATE QUEUE Sales;
                    CREATE SERVICE [//sales/Till] ON QUEUE Sales;
                    CREATE SERVICE [//sales/Scoring] ON QUEUE Sales ([//sales/FollowUp]);""");
            database.execute("CREATE TABLE sale (id VARCHAR(20), customer VARCHAR(20))");
            database.execute(block("outbox.md", "INSERT INTO"));
            database.execute(
                    switch (kind) {
                        case DERBY -> block("outbox.md", "-- Derby");
                        case POSTGRESQL -> block("outbox.md", "-- PostgreSQL");
                        case MARIADB, MYSQL -> block("outbox.md", "-- MySQL");
                    });
            database.execute("INSERT INTO sale VALUES ('13', 'customer 7')");

            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(connection.queue("Sales").peek(10))
                            .extracting(message -> message.body().asText())
                            .containsExactly("<sale id=\"12\"/>", "13"));
        }
    }
}
