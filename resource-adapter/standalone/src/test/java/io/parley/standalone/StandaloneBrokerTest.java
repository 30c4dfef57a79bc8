package io.parley.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.parley.Body;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import io.parley.standalone.pool.JdbcTarget;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;

@Timeout(120)
class StandaloneBrokerTest {
    private static final String DEFINITIONS = "CREATE QUEUE Q CREATE SERVICE S ON QUEUE Q ([DEFAULT])";

    /** Records each text in the transaction that consumes it. */
    public record Recorder(DataSource database) implements ServiceProgram {
        @OnMessage
        public void record(String text) throws SQLException {
            insert(database, "handled " + text);
        }
    }

    @ParameterizedTest
    @OnEachDatabase
    void theProgramsOwnWritesCommitWithItsMessages(DatabaseKind kind) throws Exception {
        try (TestDatabase database = kind.newDatabase();
                var broker =
                        StandaloneBroker.builder(database.url()).schema("mail").start();
                var connection = broker.createConnection()) {
            database.execute("CREATE TABLE notes (note VARCHAR(50))");
            connection.admin().apply(DEFINITIONS);
            assertThatThrownBy(() -> broker.inTransaction(() -> {
                        send(broker, "lost");
                        throw new IOException("no paper");
                    }))
                    .isInstanceOf(IOException.class);
            broker.inTransaction(() -> send(broker, "kept"));
            assertThat(connection.admin().queueStatus("Q").depth()).isEqualTo(1);

            try (var activation = broker.activate("Q", new Recorder(broker.dataSource()), 2)) {
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> database.column("SELECT note FROM notes").size() == 2);
            }
            assertThat(database.column("SELECT note FROM notes")).containsExactlyInAnyOrder("kept", "handled kept");
            assertThat(connection.admin().queueStatus("Q").depth()).isZero();
        }
    }

    @Test
    void aRollbackJustBeforeClosingIsStillCounted() {
        try (TestDatabase database = DatabaseKind.DERBY.newDatabase()) {
            try (var broker = StandaloneBroker.builder(database.url()).start()) {
                broker.createConnection().admin().apply(DEFINITIONS);
                broker.createConnection().newDialog("S", "S").begin().send("DEFAULT", Body.empty());
                assertThatThrownBy(() -> broker.inTransaction(() -> {
                            broker.createConnection().queue("Q").receive(1);
                            throw new IllegalStateException("refused");
                        }))
                        .hasMessage("refused");
            }
            try (var broker =
                    StandaloneBroker.builder(database.url()).migrate(false).start()) {
                assertThat(broker.callInTransaction(() -> broker.createConnection()
                                .queue("Q")
                                .receive(1)
                                .get(0)
                                .attempt()))
                        .isEqualTo(2);
            }
        }
    }

    @Test
    void thePoolLogsInWithTheGivenUserAndPassword() {
        try (TestDatabase database = TestDatabase.at("jdbc:derby:memory:guarded;create=true")) {
            database.execute("CALL SYSCS_UTIL.SYSCS_CREATE_USER('APP', 'hush')");
            new JdbcTarget(database.url(), null, null, 1).shutDown();
            var builder = StandaloneBroker.builder(database.url()).user("APP");
            assertThatThrownBy(builder.password("wrong")::start).hasMessageStartingWith("Cannot connect to Derby");
            try (var broker = builder.password("hush").start()) {
                assertThat(broker.createConnection().admin().apply(DEFINITIONS)).hasSize(2);
            }
        }
    }

    @Test
    void aFailedConnectionSaysWhyAndKeepsThePasswordToItself() {
        assertThatThrownBy(() -> StandaloneBroker.builder("jdbc:derby:memory:absent;password=hush")
                        .start())
                .hasMessageContaining(";create=true")
                .hasMessageNotContaining("hush");
        assertThatThrownBy(() -> StandaloneBroker.builder("jdbc:sqlserver:;password=hush")
                        .start())
                .hasMessageContaining("jdbc:postgresql:")
                .hasMessageNotContaining("hush");
    }

    private static void send(StandaloneBroker broker, String text) throws SQLException {
        insert(broker.dataSource(), text);
        broker.createConnection().newDialog("S", "S").begin().send("DEFAULT", Body.text(text));
    }

    private static void insert(DataSource database, String note) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO notes VALUES (?)")) {
            insert.setString(1, note);
            insert.executeUpdate();
        }
    }
}
