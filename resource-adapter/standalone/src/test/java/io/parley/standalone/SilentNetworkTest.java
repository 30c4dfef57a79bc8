package io.parley.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.parley.Body;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.transport.FaultyProxy;
import java.net.URI;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** With the settings that a program has if it gives only a URL. */
class SilentNetworkTest {
    private static final int IDLE_CONNECTIONS = 12;

    /** At its first call, every connection of the program goes silent, the one that holds its group included. */
    public record Unlucky(DataSource database, FaultyProxy network, AtomicBoolean first) implements ServiceProgram {
        @OnMessage
        public void record(String text) throws SQLException {
            if (first.getAndSet(false)) {
                network.silence();
                network.endSilence();
            }
            try (Connection connection = database.getConnection();
                    PreparedStatement insert = connection.prepareStatement("INSERT INTO notes VALUES (?)")) {
                insert.setString(1, text);
                insert.execute();
            }
        }
    }

    @Test
    void deliveriesAndBackgroundWorkResume() throws Exception {
        try (TestDatabase database = DatabaseKind.POSTGRESQL.newDatabase()) {
            int port = URI.create(database.url().substring("jdbc:".length())).getPort();
            database.execute("CREATE TABLE notes (note VARCHAR(50))");
            try (var network = new FaultyProxy(() -> port);
                    var broker = StandaloneBroker.builder(
                                    database.url().replace(":" + port + "/", ":" + network.port() + "/"))
                            .start();
                    var connection = broker.createConnection()) {
                connection.admin().apply("CREATE QUEUE Q CREATE SERVICE S ON QUEUE Q ([DEFAULT])");
                connection.newDialog("S", "S").begin().send("DEFAULT", Body.text("in the handler"));
                fillPool(broker.dataSource());
                var first = new AtomicBoolean(true);

                broker.activate("Q", new Unlucky(broker.dataSource(), network, first), 1);
                await().atMost(Duration.ofMinutes(1)).until(() -> !first.get());
                database.execute(
                        "INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, body_text)"
                                + " VALUES ('S', 'S', 'DEFAULT', 'DEFAULT', 'by the outbox')");

                await().atMost(Duration.ofMinutes(3))
                        .untilAsserted(() -> assertThat(database.column("SELECT note FROM notes"))
                                .containsExactlyInAnyOrder("in the handler", "by the outbox"));
            }
        }
    }

    private static void fillPool(DataSource pool) throws SQLException {
        List<Connection> held = new ArrayList<>();
        while (held.size() < IDLE_CONNECTIONS) {
            held.add(pool.getConnection());
        }
        for (Connection connection : held) {
            connection.close();
        }
    }
}
